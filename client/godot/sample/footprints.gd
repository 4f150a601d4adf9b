class_name Footprints
extends Node3D
## Leaves a mark at each step, on whatever was trodden on, so that marks ride the lift.

const LIFETIME: float = 6

@export var mesh: Mesh


func add(_leg: int, place: Vector3, normal: Vector3, collider: Object) -> void:
	if collider is not Node3D:
		return
	var mark: MeshInstance3D = MeshInstance3D.new()
	mark.mesh = mesh
	(collider as Node3D).add_child(mark)
	mark.global_transform = Transform3D(Quaternion(Vector3.UP, normal), place)
	var tween: Tween = mark.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(mark, "scale", Vector3.ONE * 0.01, 1).set_delay(LIFETIME)
	tween.tween_callback(mark.queue_free)
