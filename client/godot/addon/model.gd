@tool
extends RefCounted
# Finds what belongs to a skeleton in the scene around it.

var skeleton: Skeleton3D
# Turns and scales the skeleton as the nodes above it in its imported model do.
var to_model: Transform3D

var _skinned: Array[MeshInstance3D]
var _rigid: Dictionary[MeshInstance3D, BoneAttachment3D]


func _init(its_skeleton: Skeleton3D) -> void:
	skeleton = its_skeleton
	if skeleton.owner is Node3D:
		to_model.basis = _relative(skeleton, skeleton.owner).basis
	var nodes: Array[Node] = skeleton.find_children("*", "MeshInstance3D", true, false)
	if skeleton.owner != null:
		nodes.append_array(skeleton.get_parent().get_children())
	for node: Node in nodes:
		var part: MeshInstance3D = node as MeshInstance3D
		if part == null or part.mesh == null:
			continue
		if part.get_node_or_null(part.skeleton) == skeleton and _has_weights(part.mesh):
			_skinned.append(part)
		elif part.skin == null and _attachment_of(part) != null:
			_rigid[part] = _attachment_of(part)
	# What a skinned model is given to hold, such as a sword, is no part of its body.
	for part: MeshInstance3D in _rigid.keys():
		if _skinned and part.owner != skeleton.owner:
			_rigid.erase(part)


# Equal for models that give the same rig.
func key() -> Array:
	var parts: Array = [to_model, skeleton.get_concatenated_bone_names()]
	for bone: int in skeleton.get_bone_count():
		parts.append_array([skeleton.get_bone_parent(bone), skeleton.get_bone_rest(bone)])
	for part: MeshInstance3D in _skinned:
		parts.append(part.mesh.get_instance_id())
		parts.append(part.skin.get_instance_id() if part.skin else 0)
	for part: MeshInstance3D in _rigid:
		parts.append_array([part.mesh.get_instance_id(), _rigid[part].bone_idx])
		parts.append(_relative(part, _rigid[part]))
	return parts


# For each surface: `positions`, as many `slots` and `weights` for each of those, and for each slot
# one of the `bones` and one of the `binds`.
func read_skins() -> Array[Dictionary]:
	var skins: Array[Dictionary] = []
	for part: MeshInstance3D in _skinned:
		var skin: Skin = part.skin if part.skin else skeleton.create_skin_from_rest_transforms()
		for surface: int in part.mesh.get_surface_count():
			skins.append(_skinned_surface(part.mesh.surface_get_arrays(surface), skin))
	for part: MeshInstance3D in _rigid:
		for surface: int in part.mesh.get_surface_count():
			skins.append(_rigid_surface(part.mesh.surface_get_arrays(surface), part))
	return skins


# The node that moves the creature: the nearest body that does not stand still, or else the model.
func find_body() -> Node3D:
	var node: Node = skeleton.get_parent()
	while node != null:
		if node is CharacterBody3D or node is RigidBody3D:
			return node
		node = node.get_parent()
	var top: Node3D = skeleton.owner as Node3D
	return skeleton if top == null or _is_level(top) else top


# Of an AnimationPlayer's clips, only the present one counts. The others may flash a material.
func is_animated_by(mixer: AnimationMixer) -> bool:
	var root: Node = mixer.get_node_or_null(mixer.root_node)
	var player: AnimationPlayer = mixer as AnimationPlayer
	var names: PackedStringArray = (
		PackedStringArray([player.assigned_animation]) if player else mixer.get_animation_list()
	)
	for name: String in names:
		if root == null or not mixer.has_animation(name):
			continue
		var animation: Animation = mixer.get_animation(name)
		for track: int in animation.get_track_count():
			var is_turn: bool = animation.track_get_type(track) == Animation.TYPE_ROTATION_3D
			var path: NodePath = animation.track_get_path(track)
			if is_turn and root.get_node_or_null(path) == skeleton:
				return true
	return false


# A model that was made local belongs to its level, whose ground is no part of the creature.
func _is_level(scene: Node) -> bool:
	var tree: SceneTree = skeleton.get_tree()
	if scene in [tree.current_scene, tree.edited_scene_root]:
		return true
	for node: Node in scene.find_children("*", "Node3D", true, false):
		if _is_ground(node) and not skeleton.is_ancestor_of(node):
			return true
	return false


# By name, since a build of Godot may leave out CSG and GridMap.
static func _is_ground(node: Node) -> bool:
	if node.is_class("CSGShape3D"):
		return node.get("use_collision")
	return node.is_class("GridMap") or (node is StaticBody3D and node is not AnimatableBody3D)


func _skinned_surface(arrays: Array, skin: Skin) -> Dictionary:
	var bones: PackedInt32Array = []
	var binds: Array[Transform3D] = []
	for bind: int in skin.get_bind_count():
		var name: String = skin.get_bind_name(bind)
		bones.append(skeleton.find_bone(name) if name else skin.get_bind_bone(bind))
		binds.append(skin.get_bind_pose(bind))
	return {
		positions = arrays[Mesh.ARRAY_VERTEX],
		slots = arrays[Mesh.ARRAY_BONES],
		weights = arrays[Mesh.ARRAY_WEIGHTS],
		bones = bones,
		binds = binds,
	}


func _rigid_surface(arrays: Array, part: MeshInstance3D) -> Dictionary:
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var slots: PackedInt32Array = []
	var weights: PackedFloat32Array = []
	slots.resize(positions.size())
	weights.resize(positions.size())
	weights.fill(1)
	return {
		positions = positions,
		slots = slots,
		weights = weights,
		bones = PackedInt32Array([_rigid[part].bone_idx]),
		binds = [_relative(part, _rigid[part])],
	}


func _attachment_of(node: Node) -> BoneAttachment3D:
	while node != null and node.get_parent() != skeleton:
		node = node.get_parent()
	var attachment: BoneAttachment3D = node as BoneAttachment3D
	return attachment if attachment and attachment.bone_idx >= 0 else null


static func _has_weights(mesh: Mesh) -> bool:
	var arrays: ArrayMesh = mesh as ArrayMesh
	if arrays == null or arrays.get_surface_count() == 0:
		return false
	return arrays.surface_get_format(0) & Mesh.ARRAY_FORMAT_WEIGHTS != 0


# From local transforms, which unlike global ones give the same bits wherever the model stands.
static func _relative(node: Node, ancestor: Node) -> Transform3D:
	var relative: Transform3D = Transform3D.IDENTITY
	while node != ancestor and node is Node3D:
		relative = (node as Node3D).transform * relative
		node = node.get_parent()
	return relative
