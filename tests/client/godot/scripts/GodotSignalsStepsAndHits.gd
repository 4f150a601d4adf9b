extends "scene_test.gd"

var ground: PhysicsBody3D


func run() -> void:
	ground = add_floor()
	await step_and_be_shot()
	await jump()
	await look()
	await reach()
	await be_shoved()
	await be_struck()
	await lose_detail()


func step_and_be_shot() -> void:
	var rug: PhysicsBody3D = add_box(StaticBody3D.new(), Vector3(0, 0.03, 3), Vector3(3, 0.03, 2))
	var fog: PhysicsBody3D = add_box(StaticBody3D.new(), Vector3(0, 0.1, 1), Vector3(3, 0.1, 1))
	fog.collision_layer = 4
	var walker: Walker = add_walker("biped")
	var steps: Array[Array] = record(walker.legs.stepped)
	var watcher: Watcher = Watcher.new(walker.legs)
	walker.speed = 1.5
	await wait(3.5)
	var colliders: Array = steps.map(func(step: Array) -> Object: return step[3])
	expect(ground in colliders and rug in colliders, "steps name the floor and the rug")
	expect(fog not in colliders and walker not in colliders, "not its body, or what is masked")
	var on_rug: Array = steps[colliders.find(rug)]
	expect_under(absf(on_rug[1].y - 0.03) + on_rug[2].distance_to(Vector3.UP), 0.002, "on its top")

	var head: Vector3 = watcher.place_of("head") + Vector3.UP * 0.08
	for frame: int in 18:
		await process_frame
	var world: FootfallWorld = FootfallWorld.of(walker)
	var from: Vector3 = head + Vector3.LEFT * 5
	var to: Vector3 = head + Vector3.RIGHT * 5
	var hit: Dictionary = world.cast_ray(from, to, 0.3)
	expect(hit.get("creature") == walker.legs, "a ray hits it where it was")
	expect(hit.get("bone") == walker.skeleton.find_bone("head"), "in the head")
	expect(world.cast_ray(from, to).is_empty(), "where it no longer is")
	expect(world.cast_ray(from, to, 0.3, [walker.legs]).is_empty(), "unless it is excluded")

	walker.speed = 0
	await wait(0.5)
	var is_hit: Callable = func(chest: Vector3) -> bool:
		await wait(0.1)
		return not world.cast_ray(chest + Vector3.LEFT, chest + Vector3.RIGHT).is_empty()
	is_hit = is_hit.bind(watcher.place_of("spine_2"))
	walker.process_mode = Node.PROCESS_MODE_DISABLED
	expect(not await is_hit.call(), "disabled, it is not hit")
	walker.process_mode = Node.PROCESS_MODE_INHERIT
	expect(await is_hit.call(), "enabled, it is")
	for node: Node in [walker, rug, fog]:
		node.free()
	expect(not await is_hit.call(), "freed, it is not")


func jump() -> void:
	var walker: Walker = add_walker("biped")
	await wait(0.5)
	var takeoffs: Array[Array] = record(walker.legs.left_ground)
	var landings: Array[Array] = record(walker.legs.landed)
	walker.velocity.y = 4
	await wait(1.5)
	expect(takeoffs.size() == 1 and landings.size() == 1, "a jump leaves the ground and lands once")
	expect(landings and landings[0][1] > 2, "at some speed")
	walker.free()


func look() -> void:
	var walker: Walker = add_walker("biped")
	var gazes: Array[Array] = record(walker.legs.gazed)
	var watcher: Watcher = Watcher.new(walker.legs)
	var bird: FootfallStimulus3D = FootfallStimulus3D.new()
	bird.position = Vector3(2, 1.6, 2)
	bird.living = true
	level.add_child(bird)
	await wait(1)
	expect(gazes and gazes[-1][0] == bird, "it notices a stimulus")
	var marker: Marker3D = Marker3D.new()
	marker.position = Vector3(-2, 1.6, 2)
	level.add_child(marker)
	walker.legs.look_target = marker
	await wait(1)
	var eyes: Vector3 = (watcher.place_of("eye_l") + watcher.place_of("eye_r")) / 2
	expect(gazes[-1][0] == marker and eyes.x < watcher.place_of("head").x, "it turns to its target")
	marker.free()
	await wait(1)
	expect(gazes[-1][0] == bird, "and back, once that is freed")
	bird.free()
	walker.free()


func reach() -> void:
	var walker: Walker = add_walker("biped", 3)
	var watcher: Watcher = Watcher.new(walker.legs)
	var handle: Vector3 = Vector3(3.3, 1.4, 0.3)
	walker.legs.hold_control("L_wrist_ik", handle)
	await wait(1)
	expect_under(watcher.place_of("wrist_l").distance_to(handle), 0.005, "a held wrist's miss")
	walker.legs.release_control("L_wrist_ik")
	await wait(1)
	expect(watcher.place_of("wrist_l").y < 1, "a released wrist hangs")
	walker.free()


func be_struck() -> void:
	var walker: Walker = Walker.new("biped")
	level.add_child(walker)
	await wait(1)
	var stood_at: Vector3 = walker.position
	var steps: Array[Array] = record(walker.legs.stepped)
	walker.legs.strike(walker.legs.get_skeleton().find_bone("head"), Vector3(200, 0, 0))
	await wait(2)
	expect(not steps.is_empty(), "struck, it steps to catch itself")
	expect_under(walker.position.distance_to(stood_at), 0.001, "and its node stays")
	walker.free()


func be_shoved() -> void:
	var wall: PhysicsBody3D = add_box(StaticBody3D.new(), Vector3(0, 3, 4), Vector3(20, 3, 1))
	var walker: Walker = Walker.new("biped")
	walker.legs.body_mode = FootfallModifier3D.BodyMode.STEERED
	level.add_child(walker)
	walker.set_physics_process(false)
	var steps: Array[Array] = record(walker.legs.stepped)
	walker.legs.shove(Vector3(120, 0, 0))
	await wait(2)
	expect(walker.position.x > 0.1 and not steps.is_empty(), "shoved, it steps aside")
	walker.position = Vector3(-3, 0.8, 0)
	walker.legs.desired_velocity = Vector3(0, 0, 1.5)
	await wait(5)
	expect_under(absf(walker.position.x + 3), 0.3, "it goes on from where it was put")
	expect(walker.position.z > 2.5 and walker.position.z < 3.5, "and stops at a wall")
	wall.free()
	walker.free()


func lose_detail() -> void:
	var camera: Camera3D = Camera3D.new()
	level.add_child(camera)
	var walker: Walker = add_walker("biped")
	walker.legs.legs_detail_distance = 50
	walker.speed = 1
	var watcher: Watcher = Watcher.new(walker.legs)
	var steps: Array[Array] = record(walker.legs.stepped)
	var knee: int = walker.skeleton.find_bone("knee_l")
	for distance: float in [60, 5]:
		camera.position.x = distance
		await wait(1.5)
		steps.clear()
		var before: Transform3D = watcher.poses[knee]
		await wait(0.8)
		var rests: bool = before.is_equal_approx(watcher.poses[knee])
		expect(rests == (distance > 50), "at %d m, its legs rest: %s" % [distance, rests])
		expect(not steps.is_empty(), "and it signals steps")
