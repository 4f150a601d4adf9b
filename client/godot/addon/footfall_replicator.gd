@icon("icon.svg")
class_name FootfallReplicator
extends Node3D
## Shows the multiplayer authority's creatures to every other peer.
##
## Add one to the scene, at the same path on all peers. On the authority, it sends the creatures of
## its [World3D]. On a client, it poses each [FootfallModifier3D] and moves its body, and they
## signal their steps there too. Without a multiplayer peer, it does nothing.
## [br][br]As with an RPC, a creature is matched by its [Skeleton3D]'s path, so give it the same
## names on all peers. A [MultiplayerSpawner] does.

const _Host: GDScript = preload("multiplayer/host.gd")
const _Client: GDScript = preload("multiplayer/client.gd")

## A peer that has [method set_peer_creature] sees only what is this near to that. Zero is no limit.
@export_range(0, 500, 0.1, "or_greater", "suffix:m") var interest_radius: float = 0.0:
	set(value):
		interest_radius = maxf(value, 0)
## How often the authority sends.
@export_range(5, 120, 1, "suffix:Hz") var send_rate: float = 30.0:
	set(value):
		send_rate = clampf(value, 5, 120)
## The most that each peer is sent. If it is too little, far creatures choose their own steps.
@export_range(4000, 1000000, 1000, "suffix:B/s") var bytes_per_second: int = 125000:
	set(value):
		bytes_per_second = clampi(value, 4000, 1000000)
## How far behind the newest packet a client plays. It should cover the time between two packets,
## and the network's jitter. It is read when the peer becomes a client.
@export_range(0, 1, 0.01, "suffix:s") var delay: float = 0.1:
	set(value):
		delay = clampf(value, 0, 1)

var _world: FootfallWorld
var _host: _Host
var _client: _Client
var _peer_creatures: Dictionary[int, int]


## On the authority, centres a peer's [member interest_radius] on a creature. With null, that peer
## sees every creature. If the creature is freed, the centre stays about where it last was.
func set_peer_creature(peer: int, creature: FootfallModifier3D) -> void:
	if creature == null:
		_peer_creatures.erase(peer)
	else:
		_peer_creatures[peer] = creature.get_instance_id()
	if _host != null:
		_host.update_interest(peer)


## The time of the poses that are shown here, on the clock of the authority's
## [method FootfallWorld.get_time]. Send it with a shot.
func get_time() -> float:
	if _client != null:
		return _client.get_time()
	return _world.get_time() if _world != null else 0.0


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _enter_tree() -> void:
	var world: FootfallWorld = FootfallWorld.of(self)
	if world._replicator != null:
		push_error("Footfall: %s: its World3D has a FootfallReplicator already." % get_path())
		return
	_world = world
	_world._replicator = self
	_world._stepped.connect(_on_world_stepped)
	_choose_role()


func _exit_tree() -> void:
	if not is_instance_valid(_world):
		return
	if _client != null and _can_reach(get_multiplayer_authority()):
		_unsubscribe.rpc_id(get_multiplayer_authority())
	_set_role(false, false)
	_world._stepped.disconnect(_on_world_stepped)
	_world._replicator = null
	_world = null


func _process(_delta: float) -> void:
	if _world != null:
		_choose_role()


func _choose_role() -> void:
	var online: bool = _get_status() != MultiplayerPeer.CONNECTION_DISCONNECTED
	var hosts: bool = online and is_multiplayer_authority()
	_set_role(hosts, online and not hosts)


func _set_role(hosts: bool, follows: bool) -> void:
	if hosts != (_host != null):
		_host = _Host.new(self, _world) if hosts else null
		_world._has_viewers = false
	if follows != (_client != null):
		_client = _Client.new(self) if follows else null
		_world._follower = _client.follower if follows else null
		for creature: FootfallModifier3D in _world._get_creatures():
			if follows:
				creature.refresh()
			else:  # It may be leaving the tree with this node.
				creature._refresh_soon()


func _get_status() -> MultiplayerPeer.ConnectionStatus:
	var peer: MultiplayerPeer = multiplayer.multiplayer_peer
	if peer == null or peer is OfflineMultiplayerPeer:
		return MultiplayerPeer.CONNECTION_DISCONNECTED
	return peer.get_connection_status()


func _can_reach(peer: int) -> bool:
	return _get_status() == MultiplayerPeer.CONNECTION_CONNECTED and peer in multiplayer.get_peers()


func _on_world_stepped() -> void:
	_choose_role()
	if _host != null:
		_host.send(get_process_delta_time())
	elif _client != null:
		var client: _Client = _client  # A signal's handler may end the role.
		client.step(get_process_delta_time())


# A client repeats this each second, so either end's node may come into the tree first. `session`
# tells a new node from the one that is being served.
@rpc("any_peer", "call_remote", "reliable")
func _subscribe(session: int) -> void:
	if _host != null:
		_host.subscribe(multiplayer.get_remote_sender_id(), session)


@rpc("any_peer", "call_remote", "reliable")
func _unsubscribe() -> void:
	if _host != null:
		_host.unsubscribe(multiplayer.get_remote_sender_id())


@rpc("any_peer", "call_remote", "unreliable")
func _acknowledge(reply: PackedByteArray) -> void:
	if _host != null:
		_host.receive(multiplayer.get_remote_sender_id(), reply)


# `stream` marks the packets that follow. multiplayer/node_table.gd describes `nodes`.
@rpc("authority", "call_remote", "reliable")
func _welcome(stream: int, nodes: Dictionary) -> void:
	if _client != null:
		_client.begin_stream(stream, nodes)


@rpc("authority", "call_remote", "reliable")
func _change_nodes(changes: Dictionary) -> void:
	if _client != null:
		_client.change_nodes(changes)


@rpc("authority", "call_remote", "unreliable")
func _packet(stream: int, packet: PackedByteArray) -> void:
	if _client != null:
		_client.receive(stream, packet)
