extends "network_test.gd"
# gateway-test starts the server that this needs.

const PoseErrors: GDScript = preload("pose_errors.gd")
const ExactWatcher: GDScript = preload("exact_watcher.gd")

const MAX_FOOT_ERROR: float = 0.005
const MAX_JOINT_ERROR: float = 0.02
const OPEN_FIELD: Vector3 = Vector3(0, 1, 14)  # Of the demo, clear of its props and creatures.
const STALL_MS: int = 200
const PATIENCE_MS: int = 120000

var _feet: Dictionary[String, PackedStringArray]


class Lift:
	extends AnimatableBody3D

	var _time_s: float

	func _physics_process(delta: float) -> void:
		_time_s += delta
		position.y = 0.6 - 0.5 * cos(_time_s)


func run() -> void:
	await test_multiplayer()
	await test_gateway()


func test_multiplayer() -> void:
	var host: Node3D = add_game("Host")
	serve(host)
	var first: Node3D = add_game("First")
	var second: Node3D = add_game("Second")
	await join(host, first)
	await wait(1)
	host.get_node("biped").speed = 1
	host.get_node("quadruped").speed = 1
	(host.get_node("Spawner") as MultiplayerSpawner).spawn("hexapod")
	host.get_node("hexapod").speed = 0.4
	await wait(0.5)
	await join(host, second)
	replicator_of(host).interest_radius = 10
	var second_id: int = second.multiplayer.get_unique_id()
	replicator_of(host).set_peer_creature(second_id, legs_of(host, "biped"))
	await wait(0.5)

	await compare_peers(host, [first, second])
	expect(legs_of(first, "duck").is_in_view(), "a peer with no creature sees all")
	expect(not second.get_node("duck").skeleton.visible, "one with a creature sees only the near")
	expect(not legs_of(first, "walker").is_in_view(), "a creature with another rig is hidden")
	var chest: Vector3 = first.get_node("biped").position + Vector3.UP * 0.3
	var shot: Array[Vector3] = [chest + Vector3.LEFT, chest + Vector3.RIGHT]
	expect(not FootfallWorld.of(first).cast_ray(shot[0], shot[1]), "a client simulates nothing")
	var ago: float = FootfallWorld.of(host).get_time() - replicator_of(first).get_time()
	var hit: Dictionary = FootfallWorld.of(host).cast_ray(shot[0], shot[1], ago, [], 0.05)
	expect(hit.get("creature") == legs_of(host, "biped"), "a shot %.3f s back hits" % ago)

	host.get_node("hexapod").free()
	(host.get_node("Spawner") as MultiplayerSpawner).spawn("hexapod")
	host.get_node("quadruped").free()
	host.get_node("duck").position = host.get_node("biped").position + Vector3.LEFT * 2
	legs_of(host, "duck").teleport()
	await wait(0.5)
	expect(not legs_of(first, "quadruped").is_in_view(), "one that the host has freed is hidden")
	for kind: String in ["hexapod", "duck"]:
		var apart: Vector3 = second.get_node(kind).position - host.get_node(kind).position
		expect(legs_of(second, kind).is_in_view() and apart.length() < 0.2, "a %s comes" % kind)

	await flood(host, first)
	get_enet(second).close()
	var steps: Array[Array] = record(legs_of(second, "quadruped").stepped)
	second.get_node("quadruped").speed = 1
	await wait(1)
	expect(steps.size() > 2 and second.get_node("quadruped").skeleton.visible, "alone, it walks")
	for game: Node3D in [first, second, host]:
		game.multiplayer.multiplayer_peer = null
		game.get_parent().free()


func compare_peers(host: Node3D, clients: Array[Node3D]) -> void:
	var errors: Dictionary[String, PoseErrors] = {}
	var steps: Dictionary[String, Array] = {}
	for kind: String in ["biped", "quadruped", "hexapod", "rider"]:
		note_feet(kind, legs_of(host, kind))
		for client: Node3D in clients:
			var pair: PoseErrors = PoseErrors.new()
			errors["%s's %s" % [client.get_parent().name, kind]] = pair
			watch_pose(host, kind, pair.add_authority)
			watch_pose(client, kind, pair.add_shown)
	for game: Node3D in clients + [host]:
		steps[game.get_parent().name] = record(legs_of(game, "biped").stepped)
	await wait(4)
	host.get_node("biped").speed = 0
	await wait(1.5)
	for pair: String in errors:
		expect_close(errors[pair], pair.get_slice(" ", 1), pair)
	for client: Node3D in clients:
		var heard: Array = steps[client.get_parent().name].slice(-steps.Host.size())
		var same: bool = heard.size() == steps.Host.size() and heard.size() > 6
		for i: int in heard.size() if same else 0:
			var step: Array = steps.Host[i]
			same = same and heard[i][0] == step[0] and heard[i][1].distance_to(step[1]) < 0.005
			same = same and heard[i][3] == client.get_node(host.get_path_to(step[3]))
		expect(same, "a client hears the host's %d steps, on its own colliders" % heard.size())


func flood(host: Node3D, client: Node3D) -> void:
	var viewer: Object = replicator_of(host)._host._viewers[client.multiplayer.get_unique_id()]
	var streams: Dictionary[int, bool] = {}
	for frame: int in 50:
		for i: int in 10:
			replicator_of(client)._unsubscribe.rpc_id(1)
			replicator_of(client)._subscribe.rpc_id(1, randi())
			replicator_of(client)._acknowledge.rpc_id(1, var_to_bytes(randi()).slice(i % 8))
		await process_frame
		streams[viewer.stream] = true
	expect(streams.size() <= 2, "500 requests start one new stream")
	await wait(2.5)
	var behind: float = replicator_of(host).get_time() - replicator_of(client).get_time()
	expect(behind < 0.5 and legs_of(client, "biped").is_in_view(), "and the peer is served again")


func test_gateway() -> void:
	var remote: FootfallRemoteWorld = add_remote("FOOTFALL_PLAYER")
	var legs: Dictionary[int, FootfallModifier3D] = {}
	remote.creature_entered.connect(
		func(id: int, _scene: Node3D, creature: FootfallModifier3D) -> void: legs[id] = creature
	)
	remote.spawn("quadruped", OPEN_FIELD)
	await until(func() -> bool: return legs.has(remote.get_own_id()), "the player sees their own")
	var own: int = remote.get_own_id()
	var steps: Array[Array] = record(legs[own].stepped)
	await compare_with_server(remote, legs[own])
	expect(steps.size() > 10, "it signals %d steps" % steps.size())
	expect(legs.size() > 5, "%d creatures are shown" % legs.size())

	var returns: Array[Array] = record(remote.connected)
	var cut_s: float = remote.get_time()
	remote._watcher._socket.close(-1)
	remote._player._socket.close(-1)
	var is_back: Callable = func() -> bool:
		return returns and remote._player.is_welcomed and remote.get_time() > cut_s + 1
	await until(is_back, "it connects again after a cut")
	expect(remote.get_own_id() == own and remote.get_scene(own), "and has kept its creature")

	remote.interest_radius = 0.01
	await until(func() -> bool: return remote.get_child_count() == 1, "an interest cuts the view")
	expect(remote.get_scene(own) != null, "to the player's creature")

	var onlooker: FootfallRemoteWorld = add_remote("FOOTFALL_WATCHER")
	var refusals: Array[Array] = record(onlooker.refused)
	onlooker.spawn("dragon", Vector3.ZERO)
	await until(func() -> bool: return refusals.size() == 1, "an unknown model is refused")
	onlooker.spawn("biped", Vector3.ZERO)
	await until(func() -> bool: return refusals.size() == 2, "so is a watcher's spawn")
	await until(func() -> bool: return onlooker.get_scene(own) != null, "who sees the player")
	var left_s: float = onlooker.get_time()
	remote.free()
	await until(func() -> bool: return onlooker.get_scene(own) == null, "until they leave")
	expect(onlooker.get_time() < left_s + 29, "without the wait of an outage")

	var stranger: FootfallRemoteWorld = add_remote("")
	var cuts: Array[Array] = record(stranger.disconnected)
	await until(func() -> bool: return not cuts.is_empty(), "one with no token is turned away")
	expect("401" in cuts[0][0], "and told why: %s" % [refusals + cuts])


# The server keeps real time, so each frame waits for its next tick. A stall of the machine starves
# the follower of packets, and poses count again once it has had time to heal.
func compare_with_server(remote: FootfallRemoteWorld, legs: FootfallModifier3D) -> void:
	var errors: PoseErrors = PoseErrors.new()
	var exact: ExactWatcher = ExactWatcher.new(remote, remote.get_own_id())
	exact.posed.connect(errors.add_authority)
	var counts_from_s: float = INF
	var last_ms: int = 0
	var ticked_s: float = 0
	var counted: int = 0
	var start: Vector3 = legs.global_position
	var farthest: float = 0
	while counted < 300:
		remote.desired_velocity = Vector3.BACK.rotated(Vector3.UP, 0.6 * remote.get_time())
		var deadline_ms: int = Time.get_ticks_msec() + PATIENCE_MS
		while exact.time_s <= ticked_s and Time.get_ticks_msec() < deadline_ms:
			OS.delay_msec(1)
			exact.poll()
		if exact.time_s <= ticked_s:
			break
		ticked_s = exact.time_s
		await legs.modification_processed
		var is_early: bool = remote.get_time() > exact.time_s - remote.delay / 2
		if is_early or Time.get_ticks_msec() > last_ms + STALL_MS:
			counts_from_s = exact.time_s + 1
		last_ms = Time.get_ticks_msec()
		farthest = maxf(farthest, legs.global_position.distance_to(start))
		if remote.get_time() > counts_from_s:
			errors.add_shown(remote.get_time(), PoseErrors.read_places(legs.get_skeleton()))
			counted += 1
	remote.desired_velocity = Vector3.ZERO
	exact.close()
	expect(farthest > 1, "it goes where it is steered: %.2f m" % farthest)
	expect_close(errors, "quadruped", "the gateway's quadruped")


func add_game(branch_name: String) -> Node3D:
	level = Node3D.new()
	level.name = "Game"
	add_branch(branch_name).add_child(level)
	add_floor().name = "Floor"
	var ramp: PhysicsBody3D = add_box(StaticBody3D.new(), Vector3(0, 0.5, 7), Vector3(30, 0.1, 12))
	ramp.name = "Ramp"
	ramp.rotation.x = -0.1
	add_box(Lift.new(), Vector3(-3, 0.1, 0), Vector3(2, 0.1, 2)).name = "Lift"
	var places: Dictionary[String, float] = {biped = 0, quadruped = 2, duck = 25, walker = -6}
	for kind: String in places:
		level.add_child(make_walker(kind, places[kind]))
	var rider: Walker = make_walker("biped", -3)
	rider.name = "rider"
	rider.position.y += 0.12
	level.add_child(rider)
	if branch_name == "First":
		legs_of(level, "walker").spec = FootfallSpec.new()
		legs_of(level, "walker").spec.json = '{"forward": [0, 0, -1]}'
	var spawner: MultiplayerSpawner = MultiplayerSpawner.new()
	spawner.name = "Spawner"
	spawner.spawn_path = ^".."
	spawner.spawn_function = make_walker.bind(4)
	level.add_child(spawner)
	var replicator: FootfallReplicator = FootfallReplicator.new()
	replicator.name = "Replicator"
	level.add_child(replicator)
	return level


func make_walker(kind: String, x: float) -> Walker:
	var walker: Walker = Walker.new(kind)
	walker.name = kind
	walker.position.x = x
	return walker


func add_remote(token_variable: String) -> FootfallRemoteWorld:
	var remote: FootfallRemoteWorld = FootfallRemoteWorld.new()
	remote.url = OS.get_environment("FOOTFALL_GATEWAY")
	remote.token = OS.get_environment(token_variable) if token_variable else ""
	for kind: String in ["biped", "quadruped", "hexapod", "duck", "walker"]:
		remote.scenes[kind] = load("res://models/%s.glb" % kind)
	remote.scenes["quadruped"] = pack_odd_scene()
	remote.delay = STALL_MS / 1000.0
	root.add_child(remote)
	remote.open()
	return remote


# A game's scene, with a modifier of its own, and a model that is turned and raised inside it.
func pack_odd_scene() -> PackedScene:
	var top: Node3D = Node3D.new()
	var model: Node3D = (load("res://models/quadruped.glb") as PackedScene).instantiate()
	model.scene_file_path = ""
	model.transform = Transform3D(Basis(Vector3.UP, PI), Vector3.UP)
	model.find_child("Skeleton3D").add_child(FootfallModifier3D.new())
	top.add_child(model)
	for node: Node in top.find_children("*", "", true, false):
		node.owner = top
	var packed: PackedScene = PackedScene.new()
	packed.pack(top)
	top.free()
	return packed


func replicator_of(game: Node3D) -> FootfallReplicator:
	return game.get_node("Replicator")


func legs_of(game: Node3D, kind: String) -> FootfallModifier3D:
	return (game.get_node(kind) as Walker).legs


func note_feet(kind: String, legs: FootfallModifier3D) -> void:
	_feet[kind] = PackedStringArray()
	for leg: Dictionary in legs.get_rig().legs:
		_feet[kind].append(legs.get_skeleton().get_bone_name(leg.bones[-1]))


# The rider is measured from each peer's own lift, which is not as late as the poses are.
func watch_pose(game: Node3D, kind: String, add: Callable) -> void:
	var legs: FootfallModifier3D = legs_of(game, kind)
	var frame: Node3D = game.get_node("Lift") if kind == "rider" else null
	var add_now: Callable = func() -> void:
		if add.is_valid():
			add.call(
				replicator_of(game).get_time(), PoseErrors.read_places(legs.get_skeleton(), frame)
			)
	legs.modification_processed.connect(add_now)


func expect_close(errors: PoseErrors, kind: String, what: String) -> void:
	errors.measure(_feet[kind])
	expect(errors.feet.size() > 50, "%s: %d planted feet" % [what, errors.feet.size()])
	expect_under(PoseErrors.p99(errors.feet), MAX_FOOT_ERROR, "%s: feet at p99" % what)
	expect_under(PoseErrors.p99(errors.joints), MAX_JOINT_ERROR, "%s: joints at p99" % what)


# It takes frames no faster than real time.
func until(holds: Callable, what: String) -> void:
	var deadline_ms: int = Time.get_ticks_msec() + PATIENCE_MS
	while not holds.call() and Time.get_ticks_msec() < deadline_ms:
		OS.delay_msec(17)
		await process_frame
	expect(holds.call(), what)
