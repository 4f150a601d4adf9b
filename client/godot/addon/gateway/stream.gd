@abstract
extends RefCounted
# One stream of the service, over a gateway's WebSocket. It is opened again when it is cut.

# Unless it retries, the stream has ended.
signal cut(reason: String, retries: bool)

const Protobuf: GDScript = preload("protobuf.gd")
const NOT_FOUND: int = 4005

# The gateway closes with 4000 plus the gRPC code. These are cancelled, unknown, deadline exceeded,
# not found, resource exhausted, internal, unavailable and unauthenticated. Godot gives -1 for a
# broken connection.
const _RETRIED_CODES: Array[int] = [-1, 1001, 1006, 4001, 4002, 4004, 4005, 4008, 4013, 4014, 4016]
const _FIRST_PAUSE_MS: int = 100
const _LONGEST_PAUSE_MS: int = 4000
const _PATIENCE_MS: int = 10000  # For a welcome, and for the answer to a ping.

var is_welcomed: bool

var _remote: FootfallRemoteWorld
var _url: String
var _buffer_bytes: int
var _socket: WebSocketPeer
var _has_joined: bool
var _opened_ms: int
var _retry_ms: int
var _pause_ms: int = _FIRST_PAUSE_MS
var _has_ended: bool


func _init(remote: FootfallRemoteWorld, url: String, buffer_bytes: int) -> void:
	_remote = remote
	_url = url
	_buffer_bytes = buffer_bytes


# The first request of each connection.
@abstract func _write_join() -> PackedByteArray


# Gives why it cannot be used, or an empty text.
@abstract func _take(response: Protobuf) -> String


func poll() -> void:
	if _socket == null and not _has_ended and Time.get_ticks_msec() >= _retry_ms:
		_connect()
	if _socket == null:
		return
	_socket.poll()
	if _socket.get_ready_state() == WebSocketPeer.STATE_OPEN and not _has_joined:
		_has_joined = true
		send(_write_join())
	while _socket != null and _socket.get_available_packet_count() > 0:
		var response: Protobuf = Protobuf.new(_socket.get_packet())
		var problem: String = "it is not Protobuf" if response.is_damaged else _take(response)
		if problem:
			_drop(-1, "a message from the server is unreadable: %s" % problem)
	if _socket == null:
		return
	if _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		_drop(_socket.get_close_code(), _socket.get_close_reason())
	elif not is_welcomed and Time.get_ticks_msec() > _opened_ms + _PATIENCE_MS:
		_drop(-1, "")


# A request is dropped while there is no connection.
func send(request: PackedByteArray) -> void:
	if _socket != null and _socket.get_ready_state() == WebSocketPeer.STATE_OPEN:
		_socket.send(request)


func close() -> void:
	_has_ended = true
	is_welcomed = false
	if _socket != null:
		_socket.close()
		_socket = null


func _connect() -> void:
	_socket = WebSocketPeer.new()
	_socket.inbound_buffer_size = _buffer_bytes
	_socket.heartbeat_interval = _PATIENCE_MS / 1000.0
	if _remote.token:
		_socket.supported_protocols = ["footfall.v1", "bearer." + _remote.token.uri_encode()]
	_has_joined = false
	_opened_ms = Time.get_ticks_msec()
	if _socket.connect_to_url(_url, _remote.tls_options) != OK:
		_drop(-1, "")


func _drop(code: int, reason: String) -> void:
	var now_ms: int = Time.get_ticks_msec()
	if is_welcomed and now_ms > _opened_ms + _LONGEST_PAUSE_MS:
		_pause_ms = _FIRST_PAUSE_MS
	close()
	_has_ended = code not in _RETRIED_CODES
	_retry_ms = now_ms + randi_range(_pause_ms >> 1, _pause_ms)
	_pause_ms = mini(2 * _pause_ms, _LONGEST_PAUSE_MS)
	if not reason:
		reason = "the stream has ended" if _has_ended else "the gateway does not answer"
	cut.emit(reason, not _has_ended)
