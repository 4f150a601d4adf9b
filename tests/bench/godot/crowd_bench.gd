extends SceneTree
# Times whole frames of 500 quadrupeds that are moved over hills: bare, with an AnimationPlayer
# each, and with a FootfallModifier3D each. The three take turns, and nothing is drawn.

enum Kind { BARE, ANIMATION_PLAYER, FOOTFALL }

const COUNT: int = 500
const ROUNDS: int = 7
const WARM_FRAMES: int = 90
const FRAMES: int = 120
const SPEED: float = 1.0
const RADIUS: float = 4.0
const FIELD: int = 129

var _model: PackedScene = load("res://models/quadruped.glb")
var _steps: int


func _initialize() -> void:
	root.add_child(_make_hills())
	var costs: Array[Array] = [[], [], []]
	for i: int in ROUNDS:
		for kind: Kind in Kind.values():
			costs[kind].append(await _time_frame_ms(kind))
	var ratios: Array = range(ROUNDS).map(
		func(i: int) -> float:
			var bare: float = costs[Kind.BARE][i]
			return (costs[Kind.FOOTFALL][i] - bare) / (costs[Kind.ANIMATION_PLAYER][i] - bare)
	)
	print(ProjectSettings.get_setting("physics/3d/physics_engine"))
	for kind: Kind in Kind.values():
		print("%-18s %6.2f ms a frame" % [Kind.keys()[kind], _median(costs[kind])])
	print("Footfall over AnimationPlayer, each less the bare frame: %.2f" % _median(ratios))
	print("from %.2f to %.2f, and one of them took %d steps" % [ratios.min(), ratios.max(), _steps])
	quit()


static func _median(values: Array) -> float:
	values.sort()
	return values[values.size() >> 1]


static func _height_at(x: float, z: float) -> float:
	return 0.5 * sin(x * 0.5) * cos(z * 0.4)


func _make_hills() -> StaticBody3D:
	var heights: PackedFloat32Array = []
	for z: int in FIELD:
		for x: int in FIELD:
			heights.append(_height_at(x - (FIELD >> 1), z - (FIELD >> 1)))
	var shape: HeightMapShape3D = HeightMapShape3D.new()
	shape.map_width = FIELD
	shape.map_depth = FIELD
	shape.map_data = heights
	var hills: StaticBody3D = StaticBody3D.new()
	hills.shape_owner_add_shape(hills.create_shape_owner(hills), shape)
	return hills


func _make_creature(kind: Kind) -> Node3D:
	var creature: Node3D = _model.instantiate()
	if kind == Kind.FOOTFALL:
		creature.find_child("Skeleton3D").add_child(FootfallModifier3D.new())
	elif kind == Kind.ANIMATION_PLAYER:
		var player: AnimationPlayer = creature.find_child("AnimationPlayer")
		var clip: Animation = player.get_animation("footfall")
		clip.loop_mode = Animation.LOOP_LINEAR
		var travel: int = clip.find_track("footfall_root", Animation.TYPE_POSITION_3D)
		if travel >= 0:
			clip.remove_track(travel)
		player.autoplay = "footfall"
	return creature


func _move(creatures: Array[Node], frame: int) -> void:
	for i: int in COUNT:
		var angle: float = i + frame * SPEED / RADIUS / 60
		var x: float = 4.0 * (i % 25) - 50 - RADIUS * cos(angle)
		var z: float = 5.0 * floori(i / 25.0) - 50 + RADIUS * sin(angle)
		var place: Vector3 = Vector3(x, _height_at(x, z), z)
		(creatures[i] as Node3D).transform = Transform3D(Basis(Vector3.UP, angle), place)


func _time_frame_ms(kind: Kind) -> float:
	var crowd: Node3D = Node3D.new()
	for i: int in COUNT:
		crowd.add_child(_make_creature(kind))
	root.add_child(crowd)
	if kind == Kind.FOOTFALL:
		crowd.get_child(0).find_child("Skeleton3D").get_child(-1).stepped.connect(_count_step)
	var creatures: Array[Node] = crowd.get_children()
	var frames_ms: Array[float] = []
	for frame: int in WARM_FRAMES + FRAMES:
		var start_us: int = Time.get_ticks_usec()
		_move(creatures, frame)
		await process_frame
		frames_ms.append((Time.get_ticks_usec() - start_us) / 1000.0)
	crowd.free()
	return _median(frames_ms.slice(WARM_FRAMES))


func _count_step(_leg: int, _place: Vector3, _normal: Vector3, collider: Object) -> void:
	_steps += int(collider != null)
