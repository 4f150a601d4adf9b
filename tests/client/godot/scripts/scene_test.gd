@tool
@abstract
extends SceneTree
# What the tests share. Godot runs them with a fixed step, so none depends on the machine's speed.

const RISE: float = 0.15
const TREAD: float = 0.4
const STAIRS: int = 6
const FIRST_STAIR_Z: float = 2
const MAX_SLIDE: float = 0.002

var level: Node3D = Node3D.new()

var _failures: int


# Walks straight ahead, on Godot's physics. Its origin is the middle of its capsule.
class Walker:
	extends CharacterBody3D

	var speed: float
	var model: Node3D
	var skeleton: Skeleton3D
	var legs: FootfallModifier3D = FootfallModifier3D.new()

	func _init(kind: String) -> void:
		var capsule: CapsuleShape3D = CapsuleShape3D.new()
		capsule.radius = 0.35
		capsule.height = 1.6
		shape_owner_add_shape(create_shape_owner(self), capsule)
		floor_max_angle = deg_to_rad(70)
		floor_snap_length = 0.3
		floor_constant_speed = true
		position.y = 0.8
		model = (load("res://models/%s.glb" % kind) as PackedScene).instantiate()
		model.position.y = -0.8
		skeleton = model.find_child("Skeleton3D")
		skeleton.add_child(legs)
		add_child(model)

	func _physics_process(delta: float) -> void:
		velocity = Vector3(0, velocity.y - 9.8 * delta, move_toward(velocity.z, speed, 20 * delta))
		move_and_slide()


# Watches the pose that is drawn, which a skeleton holds only while its modifiers run.
class Watcher:
	# The most that a sole has moved over the ground in one stance.
	var slide: float
	var stances: int
	var bones: Array[Transform3D]
	var poses: Array[Transform3D]
	var ground: Node3D

	var _legs: FootfallModifier3D
	var _last: Dictionary[Vector2i, Vector3]
	var _slides: Dictionary[int, float]

	func _init(legs: FootfallModifier3D) -> void:
		_legs = legs
		legs.modification_processed.connect(_watch)

	func place_of(bone: String) -> Vector3:
		return bones[_legs.get_skeleton().find_bone(bone)].origin

	func _watch() -> void:
		var skeleton: Skeleton3D = _legs.get_skeleton()
		if _legs.get_rig() == null or not skeleton.is_inside_tree():
			return
		bones.clear()
		poses.clear()
		for bone: int in skeleton.get_bone_count():
			var shown: Transform3D = skeleton.get_global_transform_interpolated()
			bones.append(shown * skeleton.get_bone_global_pose(bone))
			poses.append(skeleton.get_bone_pose(bone))
		for leg: int in _legs.get_rig().legs.size():
			_watch_sole(skeleton, leg)

	# A foot rolls from its heel to its toe, so it slides by what its stiller end does.
	func _watch_sole(skeleton: Skeleton3D, leg: int) -> void:
		var found: Dictionary = _legs.get_rig().legs[leg]
		var foot: int = found.bones[-1]
		var toes: PackedInt32Array = skeleton.get_bone_children(foot)
		var moved: float = INF
		for end: int in 2:
			var bone: int = toes[0] if end == 1 and toes else foot
			var at_rest: Vector3 = (found.sole[2 * end] + found.sole[2 * end + 1]) / 2
			var in_bone: Vector3 = skeleton.get_bone_global_rest(bone).affine_inverse() * at_rest
			var point: Vector3 = bones[bone] * in_bone
			var touches: bool = _touches_ground(point)
			if ground != null:
				point = ground.get_global_transform_interpolated().inverse() * point
			var key: Vector2i = Vector2i(leg, end)
			if touches and _last.has(key):
				moved = minf(moved, (point - _last[key]).slide(Vector3.UP).length())
			_last.erase(key)
			if touches:
				_last[key] = point
		if moved == INF:
			stances += int(_slides.erase(leg))
		else:
			_slides[leg] = _slides.get(leg, 0.0) + moved
			slide = maxf(slide, _slides[leg])

	func _touches_ground(point: Vector3) -> bool:
		const NEAR: float = 0.0001
		if ground != null:
			return absf(point.y - ground.get_global_transform_interpolated().origin.y) < NEAR
		var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
			point + Vector3.UP * 0.05, point + Vector3.DOWN * NEAR, 2
		)
		return not _legs.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


@abstract func run() -> void


func _initialize() -> void:
	root.add_child(level)
	await process_frame
	@warning_ignore("redundant_await")
	await run()
	print("PASSED" if _failures == 0 else "FAILED")
	quit(_failures)


func expect(holds: bool, what: String) -> void:
	print("  ok    " if holds else "  FAIL  ", what)
	_failures += int(not holds)


func expect_under(value: float, limit: float, what: String) -> void:
	expect(value < limit, "%s: %.5f < %s" % [what, value, limit])


func wait(seconds: float) -> void:
	await create_timer(seconds).timeout


func add_walker(kind: String, x: float = 0) -> Walker:
	var walker: Walker = Walker.new(kind)
	walker.position.x = x
	level.add_child(walker)
	return walker


# Its origin is the middle of its top. It is on layer 2 as well, where no creature is.
func add_box(body: PhysicsBody3D, top: Vector3, size: Vector3) -> PhysicsBody3D:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = size
	var shape_owner: int = body.create_shape_owner(body)
	body.shape_owner_add_shape(shape_owner, box)
	body.shape_owner_set_transform(shape_owner, Transform3D(Basis(), Vector3.DOWN * size.y / 2))
	body.position = top
	body.collision_layer = 3
	level.add_child(body)
	return body


func add_floor() -> PhysicsBody3D:
	return add_box(StaticBody3D.new(), Vector3.ZERO, Vector3(60, 1, 60))


func add_stairs() -> Array[PhysicsBody3D]:
	var stairs: Array[PhysicsBody3D] = []
	for i: int in STAIRS:
		var top: Vector3 = Vector3(0, (i + 1) * RISE, FIRST_STAIR_Z + i * TREAD + 5)
		stairs.append(add_box(StaticBody3D.new(), top, Vector3(30, RISE, 10)))
	return stairs


# Each emission's arguments.
func record(of: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	of.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions
