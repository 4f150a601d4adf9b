extends RefCounted
# One Protobuf message, read by its field numbers, and functions that write fields. A message is its
# fields joined end to end. Godot has no Protobuf, and the gateway's streams take nothing else.

enum WireType { VARINT = 0, FIXED64 = 1, BYTES = 2, FIXED32 = 5 }

const _Message: GDScript = preload("protobuf.gd")

var is_damaged: bool

var _bytes: PackedByteArray
var _at: int
var _fields: Dictionary[int, Array]  # Integers for varints, and bytes for the other types.


static func write_int(field: int, value: int) -> PackedByteArray:
	return _varint(field << 3 | WireType.VARINT) + _varint(value)


static func write_fixed64(field: int, value: int) -> PackedByteArray:
	return _varint(field << 3 | WireType.FIXED64) + PackedInt64Array([value]).to_byte_array()


static func write_double(field: int, value: float) -> PackedByteArray:
	return _varint(field << 3 | WireType.FIXED64) + PackedFloat64Array([value]).to_byte_array()


static func write_float(field: int, value: float) -> PackedByteArray:
	return _varint(field << 3 | WireType.FIXED32) + PackedFloat32Array([value]).to_byte_array()


# For a message too.
static func write_bytes(field: int, value: PackedByteArray) -> PackedByteArray:
	return _varint(field << 3 | WireType.BYTES) + _varint(value.size()) + value


static func write_point(field: int, value: Vector3) -> PackedByteArray:
	return write_bytes(
		field, write_double(1, value.x) + write_double(2, value.y) + write_double(3, value.z)
	)


static func write_vec3(field: int, value: Vector3) -> PackedByteArray:
	return write_bytes(
		field, write_float(1, value.x) + write_float(2, value.y) + write_float(3, value.z)
	)


static func _varint(value: int) -> PackedByteArray:
	var bytes: PackedByteArray = []
	while value & ~0x7f != 0:
		bytes.append(value & 0x7f | 0x80)
		value = value >> 7 & (1 << 57) - 1
	bytes.append(value)
	return bytes


func _init(bytes: PackedByteArray) -> void:
	_bytes = bytes
	while _at < bytes.size() and not is_damaged:
		var key: int = _read_varint()
		_fields.get_or_add(key >> 3, []).append(_read_value(key & 7))


func has(field: int) -> bool:
	return _fields.has(field)


# Each of these gives zero, or nothing, for a field that is absent or of another type.
func get_int(field: int) -> int:
	var value: Variant = _fields.get(field, [0])[-1]
	return value if value is int else 0


func get_bytes(field: int) -> PackedByteArray:
	var all: Array[PackedByteArray] = get_all_bytes(field)
	return all[-1] if all else PackedByteArray()


func get_message(field: int) -> _Message:
	return _Message.new(get_bytes(field))


func get_all_bytes(field: int) -> Array[PackedByteArray]:
	var all: Array[PackedByteArray] = []
	for value: Variant in _fields.get(field, []):
		if value is PackedByteArray:
			all.append(value)
	return all


func get_packed_ints(field: int) -> PackedInt64Array:
	var values: PackedInt64Array = []
	for run: PackedByteArray in get_all_bytes(field):
		_bytes = run
		_at = 0
		while _at < run.size() and not is_damaged:
			values.append(_read_varint())
	return values


func _read_value(type: int) -> Variant:
	match type:
		WireType.VARINT:
			return _read_varint()
		WireType.FIXED64:
			return _read_bytes(8)
		WireType.BYTES:
			return _read_bytes(_read_varint())
		WireType.FIXED32:
			return _read_bytes(4)
	is_damaged = true
	return 0


func _read_varint() -> int:
	var value: int = 0
	for shift: int in range(0, mini(64, 7 * (_bytes.size() - _at)), 7):
		var byte: int = _bytes[_at]
		_at += 1
		value |= (byte & 0x7f) << shift
		if byte < 0x80:
			return value
	is_damaged = true
	return 0


func _read_bytes(count: int) -> PackedByteArray:
	if count < 0 or count > _bytes.size() - _at:
		is_damaged = true
		return []
	_at += count
	return _bytes.slice(_at - count, _at)
