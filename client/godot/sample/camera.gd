class_name FollowingCamera
extends Camera3D
## Follows a node from where it starts.

@export var target: Node3D

@onready var _offset: Vector3 = global_position - target.global_position


func _process(delta: float) -> void:
	var wanted: Vector3 = target.get_global_transform_interpolated().origin + _offset
	global_position = global_position.lerp(wanted, 1 - exp(-4 * delta))
