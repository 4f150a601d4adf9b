@tool
extends EditorNode3DGizmoPlugin
# Draws each leg and its sole at rest, and an arrow from the root that shows which way is forward.

const ARROW: PackedVector3Array = [
	Vector3.ZERO, Vector3(0, 0, 1),
	Vector3(0, 0, 1), Vector3(0.12, 0, 0.8),
	Vector3(0, 0, 1), Vector3(-0.12, 0, 0.8),
]


func _init() -> void:
	create_material("legs", Color.SPRING_GREEN, false, true)
	create_material("forward", Color.GOLD, false, true)


func _get_gizmo_name() -> String:
	return "Footfall"


func _has_gizmo(node: Node3D) -> bool:
	return node is FootfallModifier3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var creature: FootfallModifier3D = gizmo.get_node_3d()
	var rig: FootfallRig = creature.get_rig()
	if rig == null:
		return
	var to_node: Transform3D = creature.transform.affine_inverse()
	var from_root: Transform3D = rig.root_to_skeleton.scaled_local(Vector3.ONE * rig.leg_length)
	gizmo.add_lines(to_node * from_root * ARROW, get_material("forward", gizmo))
	for leg: Dictionary in rig.legs:
		var lines: PackedVector3Array = _leg_lines(creature.get_skeleton(), leg)
		gizmo.add_lines(to_node * lines, get_material("legs", gizmo))


static func _leg_lines(skeleton: Skeleton3D, leg: Dictionary) -> PackedVector3Array:
	var sole: Array = leg.sole
	var path: PackedVector3Array = []
	for bone: int in leg.bones:
		path.append(skeleton.get_bone_global_rest(bone).origin)
	path.append_array(sole + [sole[0]])
	var lines: PackedVector3Array = []
	for i: int in path.size() - 1:
		lines.append_array([path[i], path[i + 1]])
	return lines
