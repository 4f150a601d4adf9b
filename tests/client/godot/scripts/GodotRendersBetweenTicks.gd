extends "scene_test.gd"
# It is run at 144 frames a second.

const LIFT_STEP: Vector3 = Vector3(1, 0.4, 0) / 30


func run() -> void:
	Engine.physics_ticks_per_second = 30
	add_floor()
	for interpolated: bool in [true, false]:
		print("With physics interpolation" if interpolated else "Without it")
		physics_interpolation = interpolated
		await walk()
		await ride_lift()


func walk() -> void:
	var walker: Walker = add_walker("biped")
	walker.speed = 1.2
	await wait(2)
	var watcher: Watcher = Watcher.new(walker.legs)
	var shifts: Array[float] = []
	await wait(0.1)
	await process_frame
	for frame: int in 3 * 144:
		var last: float = watcher.place_of("pelvis").z
		await process_frame
		shifts.append(watcher.place_of("pelvis").z - last)
	expect(watcher.stances >= 4, "%d stances" % watcher.stances)
	expect_under(watcher.slide, MAX_SLIDE, "slide")
	# Moved only in ticks, it would stand still in four frames of five.
	var even: float = walker.speed / 144
	expect_under(maxf(shifts.max() / even - 1, 1 - shifts.min() / even), 0.25, "uneven motion")
	walker.free()


func ride_lift() -> void:
	var lift: PhysicsBody3D = add_box(AnimatableBody3D.new(), Vector3(0, 1, 0), Vector3(9, 0.2, 9))
	var walker: Walker = Walker.new("quadruped")
	walker.position.y += 1
	level.add_child(walker)
	await wait(1)
	var steps: Array[Array] = record(walker.legs.stepped)
	var watcher: Watcher = Watcher.new(walker.legs)
	watcher.ground = lift
	var move: Callable = func() -> void:
		var turn: float = 0.01 if walker.speed > 0 else 0.0
		lift.transform = lift.transform.rotated_local(Vector3.UP, turn).translated(LIFT_STEP)
	physics_frame.connect(move)
	await wait(2)
	expect(steps.is_empty(), "it stands still on a moving lift: %d steps" % steps.size())
	walker.speed = 0.8
	await wait(3)
	expect(watcher.stances >= 8, "%d stances on the lift, as it turns" % watcher.stances)
	expect_under(watcher.slide, MAX_SLIDE, "slide on the lift")
	physics_frame.disconnect(move)
	lift.free()
	await wait(0.1)
	walker.free()
