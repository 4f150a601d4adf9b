class_name Character
extends CharacterBody3D
## An ordinary character controller, which knows nothing of the legs that follow it.

const ACCELERATION: float = 8
const TURN_RATE: float = 5

var wanted_velocity: Vector3


func _init() -> void:
	floor_max_angle = deg_to_rad(70)  # So that the capsule rides over the edge of a stair.
	floor_snap_length = 0.3
	floor_constant_speed = true


func _physics_process(delta: float) -> void:
	if not is_multiplayer_authority():
		return
	var level: Vector3 = velocity.slide(Vector3.UP)
	level = level.move_toward(wanted_velocity, ACCELERATION * delta)
	velocity = level + Vector3.UP * velocity.y + get_gravity() * delta
	if level.length() > 0.1:
		rotation.y = lerp_angle(rotation.y, atan2(level.x, level.z), TURN_RATE * delta)
	move_and_slide()
