class_name Player
extends Character
## The arrow keys walk, Shift runs, and Space jumps. A guest sends those to the host.

var peer: int = 1

var _jumps: bool


func _physics_process(delta: float) -> void:
	if peer == multiplayer.get_unique_id():
		var input: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
		_steer.rpc_id(1, input, Input.is_key_pressed(KEY_SHIFT))
		if Input.is_action_just_pressed("ui_accept"):
			_jump.rpc_id(1)
	if _jumps and is_on_floor():
		velocity.y = 4
	_jumps = false
	if position.y < -10:
		position = Vector3.UP
		reset_physics_interpolation()
	super(delta)


@rpc("any_peer", "call_local", "unreliable_ordered")
func _steer(input: Vector2, runs: bool) -> void:
	if multiplayer.get_remote_sender_id() == peer and input.is_finite():
		wanted_velocity = Vector3(input.x, 0, input.y).limit_length() * (4.0 if runs else 1.4)


@rpc("any_peer", "call_local", "reliable")
func _jump() -> void:
	if multiplayer.get_remote_sender_id() == peer:
		_jumps = true
