extends "stream.gd"
# Gives a Watch stream's packets to a follower. Field numbers are those of watch_service.proto and
# frame.proto.

signal welcomed

enum Request { JOIN = 1, ACKNOWLEDGEMENT = 2, INTEREST = 3 }
enum Response { WELCOME = 1, FRAME = 4, ASSET = 5 }
enum Join { INTEREST = 1, FORMAT = 2, WINDOW = 4, PACKETS = 5 }
enum PacketOptions { BYTES_PER_S = 1 }
enum Interest { REGION = 1, MAX_RATE_HZ = 3 }
enum Region { CENTRE = 1, RADIUS = 2, AROUND = 3 }
enum Frame { NUMBER = 1, MORE = 4, PACKETS = 17 }
enum Acknowledgement { FRAME = 1, PACKETS = 2 }
enum Asset { DATA = 1, LAST = 2 }

const _FORMAT_PACKETS: int = 3
const _WINDOW: int = 32
const _RATE_HZ: float = 30
const _BUFFER_BYTES: int = 1 << 23  # Two of the largest messages.

var follower: FootfallNativeFollower = FootfallNativeFollower.new()

var _asset: PackedByteArray
var _sent_interest: PackedByteArray


func _init(remote: FootfallRemoteWorld, url: String) -> void:
	super(remote, url, _BUFFER_BYTES)
	follower._open(remote.delay)


func poll() -> void:
	super()
	var interest: PackedByteArray = _write_interest()
	if is_welcomed and interest != _sent_interest:
		_sent_interest = interest
		send(Protobuf.write_bytes(Request.INTEREST, interest))


func _write_join() -> PackedByteArray:
	_sent_interest = _write_interest()
	var options: PackedByteArray = Protobuf.write_double(
		PacketOptions.BYTES_PER_S, _remote.bytes_per_second
	)
	return Protobuf.write_bytes(
		Request.JOIN,
		Protobuf.write_bytes(Join.INTEREST, _sent_interest)
		+ Protobuf.write_int(Join.FORMAT, _FORMAT_PACKETS)
		+ Protobuf.write_int(Join.WINDOW, _WINDOW)
		+ Protobuf.write_bytes(Join.PACKETS, options)
	)


func _write_interest() -> PackedByteArray:
	var interest: PackedByteArray = Protobuf.write_double(Interest.MAX_RATE_HZ, _RATE_HZ)
	if _remote.interest_radius == 0:
		return interest
	return interest + Protobuf.write_bytes(
		Interest.REGION,
		Protobuf.write_point(Region.CENTRE, _remote.interest_centre)
		+ Protobuf.write_double(Region.RADIUS, _remote.interest_radius)
		+ Protobuf.write_int(Region.AROUND, _remote.get_own_id())
	)


func _take(response: Protobuf) -> String:
	if response.has(Response.FRAME):
		return _take_frame(response.get_message(Response.FRAME))
	if response.has(Response.ASSET):
		return _take_asset(response.get_message(Response.ASSET))
	if response.has(Response.WELCOME):
		is_welcomed = true
		_asset = []
		follower._reset()
		welcomed.emit()
	return ""


func _take_asset(chunk: Protobuf) -> String:
	_asset.append_array(chunk.get_bytes(Asset.DATA))
	if not chunk.get_int(Asset.LAST):
		return ""
	var problem: String = follower._add_asset(_asset)
	_asset = []
	return problem


func _take_frame(frame: Protobuf) -> String:
	for packet: PackedByteArray in frame.get_all_bytes(Frame.PACKETS):
		var problem: String = follower._receive(packet)
		if problem:
			return problem
	if not frame.get_int(Frame.MORE):
		var reply: PackedByteArray = (
			Protobuf.write_int(Acknowledgement.FRAME, frame.get_int(Frame.NUMBER))
			+ Protobuf.write_bytes(Acknowledgement.PACKETS, follower._acknowledge())
		)
		send(Protobuf.write_bytes(Request.ACKNOWLEDGEMENT, reply))
	return ""
