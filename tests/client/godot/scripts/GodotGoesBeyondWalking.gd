extends "network_test.gd"

const WALL_Z: float = 1
const ON_THE_WALL: Basis = Basis(Vector3.RIGHT, Vector3.FORWARD, Vector3.UP)


func run() -> void:
	add_floor()
	await sit()
	await eat()
	await leap_steered()
	await leap_placed()
	await slither()
	var wall: PhysicsBody3D = add_wall(StaticBody3D.new())
	await climb_steered(false)
	await climb_steered(true)
	await climb_placed(wall)
	wall.free()
	await climb_placed(add_wall(AnimatableBody3D.new()))
	await climb_for_a_client()


func sit() -> void:
	var legs: FootfallModifier3D = add_creature("quadruped")
	var watcher: Watcher = Watcher.new(legs)
	var hip: int = legs.get_rig().legs[-1].bones[0]
	await wait(1)
	var stood: float = watcher.bones[hip].origin.y
	legs.posture = FootfallModifier3D.Posture.SIT
	await wait(2)
	expect_under(watcher.bones[hip].origin.y, 0.7 * stood, "sitting, the height of its hips")
	legs.body.scale *= 1.02
	await wait(2)
	expect_under(watcher.bones[hip].origin.y, 0.7 * stood, "and once it is spawned again")
	legs.posture = FootfallModifier3D.Posture.STAND
	await wait(2)
	expect_under(absf(watcher.bones[hip].origin.y / stood - 1), 0.1, "it gets up")
	legs.body.free()


func eat() -> void:
	var legs: FootfallModifier3D = add_creature("quadruped", Vector3(3, 0, 0))
	var watcher: Watcher = Watcher.new(legs)
	await wait(1)
	var head: Vector3 = watcher.place_of("head")
	var food: Marker3D = Marker3D.new()
	food.position = Vector3(3, 0.03, head.z + 0.1)
	level.add_child(food)
	legs.mouth_target = food
	await wait(2)
	expect_under(watcher.place_of("head").y, 0.6 * head.y, "its head goes down to the food")
	food.free()
	await wait(2)
	expect_under(absf(watcher.place_of("head").y / head.y - 1), 0.1, "and up, once that is freed")
	legs.body.free()


func leap_steered() -> void:
	var ledge: Vector3 = Vector3(0, 0.4, 2)
	var box: PhysicsBody3D = add_box(StaticBody3D.new(), ledge, Vector3(2, 0.4, 2))
	var legs: FootfallModifier3D = add_creature("quadruped")
	legs.body_mode = FootfallModifier3D.BodyMode.STEERED
	var landings: Array[Array] = record(legs.landed)
	legs.leap(ledge)
	await wait(3)
	expect(landings.size() == 1, "told before it is spawned, it leaps once")
	expect_under(legs.body.position.distance_to(ledge), 0.2, "its node's miss of the ledge")
	legs.body.free()
	box.free()


func leap_placed() -> void:
	var legs: FootfallModifier3D = add_creature("quadruped")
	await wait(0.5)
	var takeoffs: Array[Array] = record(legs.left_ground)
	var landings: Array[Array] = record(legs.landed)
	legs.leap(Vector3(0, 0, 1), 0.5, 1)
	for frame: int in 75:
		var flown: float = clampf(frame / 30.0 - 1, 0, 1)
		legs.body.position = Vector3(0, 1.2 * flown * (1 - flown), flown)
		await process_frame
		if frame in [25, 45]:
			expect(takeoffs.size() == int(frame > 30) and landings.is_empty(), "it keeps its times")
	expect(takeoffs.size() == 1 and landings.size() == 1, "a placed leap lands once")
	legs.body.free()


func slither() -> void:
	var legs: FootfallModifier3D = add_creature("snake")
	var watcher: Watcher = Watcher.new(legs)
	legs.body_mode = FootfallModifier3D.BodyMode.STEERED
	legs.desired_velocity = Vector3(0.5, 0, 0)
	await wait(6)
	expect(legs.body.position.x > 1.5, "a snake goes where it is steered: %s" % legs.body.position)
	var heights: Array = watcher.bones.map(func(bone: Transform3D) -> float: return bone.origin.y)
	expect(heights.min() > -0.01 and heights.max() < 0.3, "along the ground")
	legs.body.free()


func climb_steered(sphere_probes: bool) -> void:
	var legs: FootfallModifier3D = add_climber()
	legs.sphere_probes = sphere_probes
	var watcher: Watcher = Watcher.new(legs)
	var steps: Array[Array] = record(legs.stepped)
	await wait(6)
	expect(legs.body.position.y > 1, "it walks up a wall: %s" % legs.body.position)
	expect_on_the_wall(legs, watcher)
	expect(steps[-1][2].is_equal_approx(Vector3.FORWARD), "its steps have the wall's normal")
	legs.desired_velocity = Vector3.ZERO
	legs.clings = false
	await wait(4)
	expect_under(absf(legs.body.position.y), 0.05, "let go, it drops")
	expect_under(legs.body.basis.y.angle_to(Vector3.UP), 0.05, "and rights itself")
	legs.body.free()


func climb_placed(wall: PhysicsBody3D) -> void:
	var legs: FootfallModifier3D = add_creature("hexapod", Vector3(0, 2, WALL_Z))
	var watcher: Watcher = Watcher.new(legs)
	var steps: Array[Array] = record(legs.stepped)
	legs.body.basis = ON_THE_WALL
	legs.body.position.z -= 1
	await wait(0.2)
	var spread: Array = watcher.bones.map(func(bone: Transform3D) -> float: return bone.origin.z)
	expect(spread.max() > legs.body.position.z + 0.05, "unless it clings, it ignores a tilt")
	legs.body.position.z = WALL_Z
	legs.clings = true
	legs.teleport()
	for tick: int in 120:
		await physics_frame
		legs.body.position.y += 0.005
	await wait(1)
	expect(steps.size() > 6 and steps[-1][3] == wall, "it steps on a %s" % wall.get_class())
	expect_on_the_wall(legs, watcher)
	var head: Vector3 = watcher.place_of("head")
	var hit: Dictionary = FootfallWorld.of(legs).cast_ray(head + Vector3.FORWARD, head, 0, [], 0.01)
	expect(hit.get("creature") == legs, "where a ray hits it")
	legs.body.free()


func climb_for_a_client() -> void:
	var climbers: Array[FootfallModifier3D] = []
	for branch: String in ["Host", "Client"]:
		level = Node3D.new()
		level.name = "Game"
		add_branch(branch).add_child(level)
		add_floor().name = "Floor"
		add_wall(AnimatableBody3D.new()).name = "Wall"
		climbers.append(add_climber())
		var replicator: FootfallReplicator = FootfallReplicator.new()
		replicator.name = "Replicator"
		level.add_child(replicator)
	var host: FootfallModifier3D = climbers[0]
	var client: FootfallModifier3D = climbers[1]
	client.clings = false
	serve(host)
	await join(host, client)
	var watcher: Watcher = Watcher.new(client)
	await wait(6)
	host.desired_velocity = Vector3.ZERO
	await wait(2)
	expect(client.body.position.y > 1, "a client sees it go up: %s" % client.body.position)
	expect_under(client.body.position.distance_to(host.body.position), 0.02, "as far as the host")
	expect_on_the_wall(client, watcher)
	for legs: FootfallModifier3D in climbers:
		legs.multiplayer.multiplayer_peer = null


func expect_on_the_wall(legs: FootfallModifier3D, watcher: Watcher) -> void:
	var turn: Quaternion = legs.body.basis.get_rotation_quaternion()
	expect_under(turn.angle_to(Quaternion(ON_THE_WALL)), 0.1, "its node faces up the wall")
	var depths: Array = watcher.bones.map(func(bone: Transform3D) -> float: return bone.origin.z)
	expect_under(depths.max() - WALL_Z, 0.02, "no joint is in the wall")
	var gaps: Array[float] = []
	for leg: Dictionary in legs.get_rig().legs:
		var rest: Transform3D = legs.get_skeleton().get_bone_global_rest(leg.bones[-1])
		var sole: Vector3 = rest.affine_inverse() * ((leg.sole[0] + leg.sole[2]) / 2)
		gaps.append(absf(WALL_Z - (watcher.bones[leg.bones[-1]] * sole).z))
	gaps.sort()
	expect_under(gaps[2], 0.01, "three of its feet are on it")


func add_wall(body: PhysicsBody3D) -> PhysicsBody3D:
	return add_box(body, Vector3(0, 8, WALL_Z + 0.5), Vector3(8, 8, 1))


# Its body is the model's top node, whose origin is on the ground.
func add_creature(kind: String, place: Vector3 = Vector3.ZERO) -> FootfallModifier3D:
	var model: Node3D = (load("res://models/%s.glb" % kind) as PackedScene).instantiate()
	var legs: FootfallModifier3D = FootfallModifier3D.new()
	model.position = place
	legs.body = model
	model.find_child("Skeleton3D").add_child(legs)
	level.add_child(model)
	return legs


func add_climber() -> FootfallModifier3D:
	var legs: FootfallModifier3D = add_creature("hexapod")
	legs.body_mode = FootfallModifier3D.BodyMode.STEERED
	legs.clings = true
	legs.desired_velocity = Vector3(0, 0, 0.5)
	return legs
