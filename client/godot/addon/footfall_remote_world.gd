@icon("icon.svg")
class_name FootfallRemoteWorld
extends Node
## Shows a footfalld world through its gateway, and lets a player steer a creature there.
##
## Each creature in view gets an instance of one of the [member scenes], as a child of this node.
## The server's coordinates are the global ones. After an outage it connects again by itself, and
## the player keeps their creature. Call [method open] to start.

## The world is being shown, at first or after an outage.
signal connected
## There is no connection. If [param retries] is false, it has closed.
signal disconnected(reason: String, retries: bool)
## A creature has come into view. [param creature] signals its steps, and is under [param scene].
signal creature_entered(id: int, scene: Node3D, creature: FootfallModifier3D)
## A creature has left the view or the world. Its [param scene] is about to be freed.
signal creature_left(id: int, scene: Node3D)
## The player's creature is in the world. If the world loses it, it is spawned again.
signal spawned(id: int)
## The server would not let the player spawn or steer.
signal refused(reason: String)

const _Index: GDScript = preload("gateway/index.gd")
const _Player: GDScript = preload("gateway/player.gd")
const _Watcher: GDScript = preload("gateway/watcher.gd")
const _LAST: int = 0x7fffffff

## The address that [code]footfall gateway[/code] prints.
@export var url: String = "http://127.0.0.1:8080/"
## If it is empty, the gateway's default.
@export var world: String
## What each model looks like, by its name in the gateway, or by its rig's id in decimal. A scene
## needs the [Skeleton3D] of the server's model, and gets a [FootfallModifier3D] if it has none.
@export var scenes: Dictionary[String, PackedScene]
## Only creatures this near to the player's own are shown. Zero is no limit.
@export_range(0, 500, 0.1, "or_greater", "suffix:m") var interest_radius: float = 0.0:
	set(value):
		interest_radius = maxf(value, 0)
## The centre of the [member interest_radius], while the player has no creature.
@export var interest_centre: Vector3
## The most that the server sends. If it is too little, far creatures choose their own steps.
@export_range(4000, 1000000, 1000, "suffix:B/s") var bytes_per_second: int = 125000:
	set(value):
		bytes_per_second = clampi(value, 4000, 1000000)
## How far behind the newest packet it plays. It is read by [method open].
@export_range(0, 1, 0.01, "suffix:s") var delay: float = 0.1:
	set(value):
		delay = clampf(value, 0, 1)

## For a server that takes tokens. It is read for each connection, so renew it before it expires.
var token: String
## For a gateway whose certificate the system does not trust.
var tls_options: TLSOptions
## Where the player's creature wants to go.
var desired_velocity: Vector3

var _base_url: String
var _index: _Index
var _watcher: _Watcher
var _player: _Player
var _next_spawn: Array
var _shown: Dictionary[int, Shown]
var _warned_rigs: Dictionary[int, bool]


class Shown:
	var rig: int
	var scene: int
	var creature: int
	var has_entered: bool


## Connects, after closing any earlier connection. It fails only for a [member url] that is not one.
func open() -> Error:
	close()
	if not (url.begins_with("http://") or url.begins_with("https://")):
		push_error("Footfall: a gateway's url starts with http:// or https://, unlike '%s'." % url)
		return ERR_INVALID_PARAMETER
	_base_url = url.trim_suffix("/")
	_index = _Index.new(self, _base_url + "/index.json")
	_index.loaded.connect(_on_index_loaded)
	_index.failed.connect(_on_index_failed)
	add_child(_index, false, INTERNAL_MODE_FRONT)
	return OK


## Takes the player's creature out of the world, and frees the scenes. So does leaving the tree.
func close() -> void:
	if _player != null:
		_player.leave()
	if _watcher != null:
		_watcher.close()
	if _index != null:
		_index.loaded.disconnect(_on_index_loaded)
		_index.failed.disconnect(_on_index_failed)
		_index.queue_free()
	_index = null
	_watcher = null
	_player = null
	_next_spawn = []
	for id: int in _shown.keys():
		_forget_creature(id)


## Gives the player a creature, in place of any other, as soon as there is a connection.
## [param model] is as in [member scenes]. A [param scale] of zero means the gateway's for it.
func spawn(model: String, position: Vector3, yaw: float = 0, scale: float = 0) -> void:
	if _index == null:
		push_error("Footfall: call open() before spawn().")
	else:
		_next_spawn = [model, position, yaw, scale]


## Takes the player's creature out of the world.
func despawn() -> void:
	_next_spawn = []
	if _player != null:
		_player.despawn()


## The id of the player's creature, or zero.
func get_own_id() -> int:
	return _player.creature if _player != null else 0


## The scene that shows a creature, or null.
func get_scene(id: int) -> Node3D:
	return instance_from_id(_shown[id].scene) if _shown.has(id) else null


## The time of the poses that are shown, on the world's clock. A hit test is rewound to it.
func get_time() -> float:
	return _watcher.follower._time() if _watcher != null else 0.0


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS  # Or a pause would end the connection.
	process_priority = _LAST


func _exit_tree() -> void:
	close()


# A signal's handler may close it at any point.
func _process(delta: float) -> void:
	var watcher: _Watcher = _watcher
	if watcher == null:
		return
	if _next_spawn:
		var arguments: Array = _next_spawn
		_next_spawn = []
		_send_spawn.callv(arguments)
	var player: _Player = _player
	if player != null:
		player.poll()
	watcher.poll()
	if watcher == _watcher:
		watcher.follower._step(delta, self)


func _stream_url(verb: String) -> String:
	var world_name: String = world if world else _index.default_world
	return "ws%s/worlds/%s/%s" % [_base_url.trim_prefix("http"), world_name.uri_encode(), verb]


func _send_spawn(model: String, position: Vector3, yaw: float, scale: float) -> void:
	var rig: int = _Index.parse_id(model) if model.is_valid_int() else 0
	var names: PackedStringArray = []
	for known: _Index.Model in _index.models:
		names.append(known.name)
		if known.name == model:
			rig = known.rig
			scale = scale if scale else known.scale
	if rig == 0:
		_on_refused("the gateway has no model '%s'. It has: %s" % [model, ", ".join(names)])
		return
	if _player == null:
		_player = _Player.new(self, _stream_url("play"))
		_player.spawned.connect(spawned.emit)
		_player.refused.connect(_on_refused)
		_player.cut.connect(_on_player_cut)
	_player.spawn(rig, position, yaw, scale if scale else 1.0)


func _on_index_loaded() -> void:
	if _watcher != null:
		return
	if not world and not _index.default_world:
		_on_watcher_cut("the gateway has no default world, so set `world`", false)
		return
	_watcher = _Watcher.new(self, _stream_url("watch"))
	_watcher.welcomed.connect(_on_welcomed)
	_watcher.cut.connect(_on_watcher_cut)


func _on_index_failed(reason: String) -> void:
	if _watcher == null:
		_on_watcher_cut(reason, true)


func _on_welcomed() -> void:
	if get_time() != 0:  # The gateway may have started again, with other models.
		_index.fetch_again()
	connected.emit()


func _on_watcher_cut(reason: String, retries: bool) -> void:
	if not retries:
		close()
	_report(disconnected, [reason, retries])


func _on_player_cut(reason: String, retries: bool) -> void:
	if not retries:
		_player = null
		_on_refused(reason)


func _on_refused(reason: String) -> void:
	_report(refused, [reason])


func _report(problem: Signal, arguments: Array) -> void:
	if problem.has_connections():
		problem.emit.callv(arguments)
	else:
		push_warning("Footfall: %s: %s" % [url, arguments[0]])


func _instantiate(rig: int) -> Node3D:
	var key: String = String.num_uint64(rig)
	for model: _Index.Model in _index.models:
		if model.rig == rig and not scenes.has(key):
			key = model.name
	var packed: PackedScene = scenes.get(key)
	var scene: Node = packed.instantiate() if packed else null
	if scene is Node3D and scene.find_children("*", "Skeleton3D", true, false):
		return scene
	if scene != null:
		scene.free()
	if not _warned_rigs.has(rig):
		_warned_rigs[rig] = true
		push_warning("Footfall: `scenes` has no Node3D with a Skeleton3D under it for '%s'." % key)
	return null


static func _add_creature_to(scene: Node3D) -> FootfallModifier3D:
	var found: Array[Node] = scene.find_children("*", "FootfallModifier3D", true, false)
	var creature: FootfallModifier3D = found[0] if found else FootfallModifier3D.new()
	creature._has_server_rig = true
	creature.body = scene
	if not found:
		scene.find_children("*", "Skeleton3D", true, false)[0].add_child(creature)
	return creature


func _on_view_changed(in_view: bool, id: int) -> void:
	var shown: Shown = _shown.get(id)
	if in_view and shown != null and not shown.has_entered:
		shown.has_entered = true
		creature_entered.emit(id, instance_from_id(shown.scene), instance_from_id(shown.creature))


# The follower calls the rest.
func _find_creature(id: int, rig: int) -> FootfallModifier3D:
	if _shown.has(id) and _shown[id].rig == rig:
		return instance_from_id(_shown[id].creature)
	_forget_creature(id)
	var scene: Node3D = _instantiate(rig) if _watcher != null else null
	if scene == null:
		return null
	var creature: FootfallModifier3D = _add_creature_to(scene)
	creature.view_changed.connect(_on_view_changed.bind(id))
	var shown: Shown = Shown.new()
	shown.rig = rig
	shown.scene = scene.get_instance_id()
	shown.creature = creature.get_instance_id()
	_shown[id] = shown
	add_child(scene)
	return creature


func _forget_creature(id: int) -> void:
	var scene: Node3D = get_scene(id)
	var has_entered: bool = scene != null and _shown[id].has_entered
	_shown.erase(id)
	if scene != null:
		scene.queue_free()
	if has_entered:
		creature_left.emit(id, scene)


func _find_gaze_target(id: int) -> Node3D:
	return instance_from_id(_shown[id].creature) if _shown.has(id) else null


# The server's ground is none of this scene's nodes.
func _find_collider(_tag: int) -> Node3D:
	return null
