@tool
extends EditorPlugin

const LegsGizmo: GDScript = preload("legs_gizmo.gd")

var _gizmo: EditorNode3DGizmoPlugin


func _enter_tree() -> void:
	_gizmo = LegsGizmo.new()
	add_node_3d_gizmo_plugin(_gizmo)
	var history: String = FootfallWorld.HISTORY_SETTING
	if not ProjectSettings.has_setting(history):
		ProjectSettings.set_setting(history, FootfallWorld._DEFAULT_HISTORY_S)
	ProjectSettings.set_initial_value(history, FootfallWorld._DEFAULT_HISTORY_S)


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(_gizmo)
