extends "res://addons/footfall/gateway/stream.gd"
# Watches one creature of a server in packed floats, which are the authority's own bits.

signal posed(time_s: float, places: Dictionary)

var time_s: float

var _creature: int
var _names: PackedStringArray
var _parents: PackedInt32Array


func _init(remote: FootfallRemoteWorld, creature: int) -> void:
	super(remote, remote._stream_url("watch"), 1 << 23)
	_creature = creature


# WatchRequest.join, with Interest.creatures, FRAME_FORMAT_PACKED_FLOATS and the widest window.
func _write_join() -> PackedByteArray:
	var interest: PackedByteArray = Protobuf.write_bytes(1, Protobuf.write_int(2, _creature))
	return Protobuf.write_bytes(1, interest + Protobuf.write_int(2, 2) + Protobuf.write_int(4, 64))


func _take(response: Protobuf) -> String:
	is_welcomed = true
	# Rig.skeleton.joints
	for bytes: PackedByteArray in response.get_message(3).get_message(2).get_all_bytes(1):
		var joint: Protobuf = Protobuf.new(bytes)
		_names.append(joint.get_bytes(1).get_string_from_utf8())
		_parents.append(joint.get_int(2) if joint.has(2) else -1)
	if response.has(4):
		var frame: Protobuf = response.get_message(4)
		send(Protobuf.write_bytes(2, Protobuf.write_int(1, frame.get_int(1))))
		time_s = _read_double(frame, 3)
		if frame.has(9):
			posed.emit(time_s, _read_places(frame.get_message(9)))
	return ""


# Of a CreaturePose.
func _read_places(pose: Protobuf) -> Dictionary:
	var point: Protobuf = pose.get_message(3).get_message(1)
	var yaw: PackedByteArray = pose.get_message(3).get_bytes(2)
	var root: Transform3D = Transform3D(
		Basis(Vector3.UP, yaw.decode_float(0) if yaw else 0.0),
		Vector3(_read_double(point, 1), _read_double(point, 2), _read_double(point, 3))
	).scaled_local(Vector3.ONE * pose.get_bytes(4).decode_float(0))
	var floats: PackedFloat32Array = pose.get_bytes(5).to_float32_array()
	var frames: Array[Transform3D] = []
	var places: Dictionary = {}
	for joint: int in _names.size():
		var f: PackedFloat32Array = floats.slice(7 * joint, 7 * joint + 7)
		var local: Transform3D = Transform3D(
			Basis(Quaternion(f[0], f[1], f[2], f[3])), Vector3(f[4], f[5], f[6])
		)
		frames.append((root if _parents[joint] < 0 else frames[_parents[joint]]) * local)
		places[_names[joint]] = frames[joint].origin
	return places


static func _read_double(message: Protobuf, field: int) -> float:
	return message.get_bytes(field).decode_double(0) if message.has(field) else 0.0
