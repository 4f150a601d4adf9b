extends "stream.gd"
# Keeps one creature in a hosted world, and steers it, over a Play stream. Field numbers are those
# of play_service.proto and tick.proto.

signal spawned(id: int)
signal refused(reason: String)

enum Request { JOIN = 1, COMMAND = 2, LEAVE = 3 }
enum Response { WELCOME = 1, ACKNOWLEDGEMENT = 2 }
enum Join { RESUME_TOKEN = 1 }
enum Welcome { RESUME_TOKEN = 2, CREATURES = 5 }
enum Command { NUMBER = 1, DESPAWNS = 2, SPAWNS = 3, CREATURES = 4 }
enum Acknowledgement { APPLIED = 2, SPAWNED = 4, FAILURES = 5 }
enum Failure { MESSAGE = 3 }
enum Spawn { RIG = 2, ROOT = 3, SCALE = 4 }
enum Root { POSITION = 1, YAW = 2 }
enum CreatureInput { ID = 1, INTENT = 6 }
enum Intent { VELOCITY = 1 }

const _BUFFER_BYTES: int = 1 << 18
const _REPEAT_MS: int = 80  # The world drops an intent after 250.
const _CHANGE_MS: int = 15

var creature: int

var _wanted: PackedByteArray  # A Spawn, or empty for no creature.
var _must_replace: bool
var _replacing_command: int  # Until the world has applied it.
var _owned: PackedInt64Array
var _resume_token: PackedByteArray
var _last_command: int
var _sent_velocity: Vector3
var _steered_ms: int


func _init(remote: FootfallRemoteWorld, url: String) -> void:
	super(remote, url, _BUFFER_BYTES)


func spawn(rig: int, position: Vector3, yaw: float, scale: float) -> void:
	var root: PackedByteArray = (
		Protobuf.write_point(Root.POSITION, position) + Protobuf.write_float(Root.YAW, yaw)
	)
	_wanted = (
		Protobuf.write_fixed64(Spawn.RIG, rig)
		+ Protobuf.write_bytes(Spawn.ROOT, root)
		+ Protobuf.write_float(Spawn.SCALE, scale)
	)
	_must_replace = true


func despawn() -> void:
	_wanted = []
	_must_replace = true


func leave() -> void:
	send(Protobuf.write_bytes(Request.LEAVE, []))
	close()


func poll() -> void:
	super()
	if not is_welcomed or _replacing_command != 0:
		return
	if _must_replace:
		_replace_creature()
	elif creature != 0:
		_steer(_remote.desired_velocity)


func _replace_creature() -> void:
	var command: PackedByteArray = []
	for id: int in _owned:
		command += Protobuf.write_int(Command.DESPAWNS, id)
	if _wanted:
		command += Protobuf.write_bytes(Command.SPAWNS, _wanted)
	_send_command(command)
	_replacing_command = _last_command
	_must_replace = false
	_owned = []
	creature = 0


func _steer(velocity: Vector3) -> void:
	var now_ms: int = Time.get_ticks_msec()
	if now_ms < _steered_ms + (_REPEAT_MS if velocity == _sent_velocity else _CHANGE_MS):
		return
	_steered_ms = now_ms
	_sent_velocity = velocity
	var input: PackedByteArray = (
		Protobuf.write_int(CreatureInput.ID, creature)
		+ Protobuf.write_bytes(CreatureInput.INTENT, Protobuf.write_vec3(Intent.VELOCITY, velocity))
	)
	_send_command(Protobuf.write_bytes(Command.CREATURES, input))


func _send_command(fields: PackedByteArray) -> void:
	_last_command += 1
	var number: PackedByteArray = Protobuf.write_int(Command.NUMBER, _last_command)
	send(Protobuf.write_bytes(Request.COMMAND, number + fields))


func _write_join() -> PackedByteArray:
	var join: PackedByteArray = Protobuf.write_bytes(Join.RESUME_TOKEN, _resume_token)
	return Protobuf.write_bytes(Request.JOIN, join)


func _take(response: Protobuf) -> String:
	if response.has(Response.WELCOME):
		_take_welcome(response.get_message(Response.WELCOME))
	elif response.has(Response.ACKNOWLEDGEMENT):
		_take_acknowledgement(response.get_message(Response.ACKNOWLEDGEMENT))
	return ""


# It starts again if the world has lost its creature, or may have missed the command for it.
func _take_welcome(welcome: Protobuf) -> void:
	is_welcomed = true
	_resume_token = welcome.get_bytes(Welcome.RESUME_TOKEN)
	_owned = welcome.get_packed_ints(Welcome.CREATURES)
	if _replacing_command != 0 or (creature != 0 and creature not in _owned):
		_must_replace = true
	_replacing_command = 0


func _take_acknowledgement(acknowledgement: Protobuf) -> void:
	var applied: int = acknowledgement.get_int(Acknowledgement.APPLIED)
	if _replacing_command != 0 and applied >= _replacing_command:
		_replacing_command = 0
		_owned = acknowledgement.get_packed_ints(Acknowledgement.SPAWNED).slice(-1)
		if _owned and not _must_replace:
			creature = _owned[0]
			spawned.emit(creature)
	for failure: PackedByteArray in acknowledgement.get_all_bytes(Acknowledgement.FAILURES):
		refused.emit(Protobuf.new(failure).get_bytes(Failure.MESSAGE).get_string_from_utf8())


func _drop(code: int, reason: String) -> void:
	if code == NOT_FOUND:  # The token has lapsed, or its world has gone.
		_resume_token = []
	super(code, reason)
