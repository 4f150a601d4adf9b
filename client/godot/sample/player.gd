extends Character
## The arrow keys walk, Shift runs, and Space jumps.


func _physics_process(delta: float) -> void:
	var input: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var speed: float = 4.0 if Input.is_key_pressed(KEY_SHIFT) else 1.4
	wanted_velocity = Vector3(input.x, 0, input.y) * speed
	if is_on_floor() and Input.is_action_just_pressed("ui_accept"):
		velocity.y = 4
	if position.y < -10:
		position = Vector3.UP
		reset_physics_interpolation()
	super(delta)
