extends RefCounted
# The authority's list of which node each id in its packets stands for.
#
# An id is the instance id of a creature or a gaze target, or the negative of a collider's tag. Its
# entry is [path, rig id]. The path starts at the replicator, and a creature's leads to its
# skeleton. The rig id is zero for all but creatures. A change to null removes an entry.

var entries: Dictionary[int, Array]

var _origin: Node
var _world: FootfallWorld
var _instances: Dictionary[int, int]
var _changes: Dictionary[int, Variant]
var _has_warned: bool


func _init(origin: Node, world: FootfallWorld) -> void:
	_origin = origin
	_world = world
	world._creature_admitted.connect(_add_creature)
	world._creature_dismissed.connect(_remove_creature)
	for creature: FootfallModifier3D in world._get_creatures():
		_add_creature(creature)


# Call it after each step of the world.
func take_changes() -> Dictionary[int, Variant]:
	var named: Dictionary = _world._list_named_nodes()
	for id: int in named:
		if not _instances.has(id) and named[id] is Node:
			_instances[id] = (named[id] as Node).get_instance_id()
			_update(id)
	var changes: Dictionary[int, Variant] = _changes
	_changes = {}
	return changes


# Finds the nodes that have been renamed, moved or freed.
func update_all() -> void:
	for id: int in _instances.keys():
		_update(id)


func _add_creature(creature: FootfallModifierBase) -> void:
	var id: int = creature.get_instance_id()
	_instances[id] = id
	_update(id)


func _remove_creature(creature: FootfallModifierBase) -> void:
	_remove(creature.get_instance_id())


func _remove(id: int) -> void:
	_instances.erase(id)
	if entries.erase(id):
		_changes[id] = null


func _update(id: int) -> void:
	var node: Node = instance_from_id(_instances[id])
	if node == null or not node.is_inside_tree():
		_remove(id)
		return
	var creature: FootfallModifier3D = node as FootfallModifier3D
	var rig: FootfallRig = creature.get_rig() if creature else null
	var path: NodePath = _origin.get_path_to(node.get_parent() if rig else node)
	var entry: Array = [path, rig._id if rig else 0]
	if entry == entries.get(id, []):
		return
	entries[id] = entry
	_changes[id] = entry
	if rig and not _has_warned and "@" in String(path):
		_has_warned = true
		push_warning("Footfall: %s has a name that Godot made up, so peers may not find it." % path)
