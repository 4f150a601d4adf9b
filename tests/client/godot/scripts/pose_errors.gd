extends RefCounted
# Measures how far the joints that a client draws are from the authority's, at the same time.

const TICK_S: float = 1.0 / 60
const STILL: float = 0.0005  # A foot that moves less over three ticks is planted.
# Springs swing on their own. The root bone is a mark on the ground, which no skin follows.
const FREE_JOINTS: PackedStringArray = ["tail", "ear", "antenna", "root"]

var feet: PackedFloat32Array
var joints: PackedFloat32Array

var _authority: Dictionary[int, Dictionary]  # For each tick, the place of each joint by its name.
var _shown: Dictionary[float, Dictionary]


# The pose that is drawn, which a skeleton holds only while its modifiers run.
static func read_places(skeleton: Skeleton3D, frame: Node3D = null) -> Dictionary:
	var to_frame: Transform3D = skeleton.global_transform
	if frame != null:
		to_frame = frame.global_transform.inverse() * to_frame
	var places: Dictionary = {}
	for bone: int in skeleton.get_bone_count():
		places[skeleton.get_bone_name(bone)] = to_frame * skeleton.get_bone_global_pose(bone).origin
	return places


static func p99(errors: PackedFloat32Array) -> float:
	errors.sort()
	return errors[floori(0.99 * errors.size())] if errors else INF


func add_authority(time_s: float, places: Dictionary) -> void:
	_authority[roundi(time_s / TICK_S)] = places


func add_shown(time_s: float, places: Dictionary) -> void:
	_shown[time_s] = places


func measure(foot_names: PackedStringArray) -> void:
	for time_s: float in _shown:
		var tick: int = floori(time_s / TICK_S)
		if not _authority.has_all([tick - 1, tick, tick + 1, tick + 2]):
			continue
		for joint: String in _shown[time_s]:
			if Array(FREE_JOINTS).any(joint.begins_with):
				continue
			var before: Vector3 = _authority[tick - 1][joint]
			var from: Vector3 = _authority[tick][joint]
			var to: Vector3 = _authority[tick + 1][joint]
			var after: Vector3 = _authority[tick + 2][joint]
			var place: Vector3 = from.cubic_interpolate(to, before, after, time_s / TICK_S - tick)
			var error: float = place.distance_to(_shown[time_s][joint])
			if joint in foot_names and before.distance_to(after) < STILL:
				feet.append(error)
			else:
				joints.append(error)
