extends HTTPRequest
# Fetches a gateway's list of its models, until it has that.

signal loaded
signal failed(reason: String)

const _RETRY_MS: int = 1000
const _MAX_BYTES: int = 1 << 20


class Model:
	var name: String
	var rig: int
	var scale: float


var default_world: String
var models: Array[Model]
var is_loaded: bool

var _remote: FootfallRemoteWorld
var _url: String
var _is_wanted: bool = true
var _retry_ms: int


# An id has 64 bits, so the upper half of them wrap to negative numbers, as they do in poses.
static func parse_id(decimal: String) -> int:
	var id: int = 0
	for digit: String in decimal:
		id = 10 * id + digit.to_int()
	return id


func _init(remote: FootfallRemoteWorld, url: String) -> void:
	_remote = remote
	_url = url
	max_redirects = 0  # One would take the token elsewhere.
	body_size_limit = _MAX_BYTES
	timeout = 10
	request_completed.connect(_on_completed)


func fetch_again() -> void:
	_is_wanted = true


func _process(_delta: float) -> void:
	var is_idle: bool = get_http_client_status() == HTTPClient.STATUS_DISCONNECTED
	if not _is_wanted or not is_idle or Time.get_ticks_msec() < _retry_ms:
		return
	_is_wanted = false
	set_tls_options(_remote.tls_options if _remote.tls_options else TLSOptions.client())
	request(_url, ["Authorization: Bearer " + _remote.token] if _remote.token else [])


func _on_completed(
	result: int, status: int, _headers: PackedStringArray, body: PackedByteArray
) -> void:
	var text: String = body.get_string_from_utf8()
	var json: JSON = JSON.new()
	if result != RESULT_SUCCESS:
		_retry("the gateway does not answer")
	elif status != HTTPClient.RESPONSE_OK:
		_retry("the gateway answers %d: %s" % [status, text.left(200).strip_edges()])
	elif json.parse(text) != OK or json.data is not Dictionary:
		_retry("%s is not a gateway's index" % _url)
	else:
		_read(json.data)


func _retry(reason: String) -> void:
	_is_wanted = true
	_retry_ms = Time.get_ticks_msec() + _RETRY_MS
	failed.emit(reason)


func _read(index: Dictionary) -> void:
	default_world = index.get("world", "")
	models.clear()
	for entry: Dictionary in index.get("models", []):
		var model: Model = Model.new()
		model.name = entry.get("name", "")
		model.rig = parse_id(entry.get("rig", ""))
		model.scale = entry.get("scale", 1.0)
		models.append(model)
	is_loaded = true
	loaded.emit()
