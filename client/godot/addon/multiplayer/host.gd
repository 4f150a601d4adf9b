extends RefCounted
# The authority's side of a FootfallReplicator: a replicator for each peer that has asked for one.

const _NodeTable: GDScript = preload("node_table.gd")

const _UPKEEP_S: float = 1
const _SILENCE_S: float = 10  # A peer that has stopped asking is then sent no more.
# These bound what a peer can make the authority do.
const _WELCOME_PAUSE_S: float = 1
const _REPLIES_PER_FRAME: int = 8
const _MAX_REPLY_BYTES: int = 256


class Viewer:
	var replicator: FootfallNativeReplicator  # Null while it is not subscribed.
	var session: int
	var stream: int = randi()
	var centre: Vector3
	var heard_s: float
	var welcomed_s: float = -INF
	var replies: int


var _node: FootfallReplicator
var _world: FootfallWorld
var _table: _NodeTable
var _viewers: Dictionary[int, Viewer]
var _time_s: float
var _next_upkeep_s: float


func _init(node: FootfallReplicator, world: FootfallWorld) -> void:
	_node = node
	_world = world
	_table = _NodeTable.new(node, world)


func subscribe(peer: int, session: int) -> void:
	if not _viewers.has(peer):
		_viewers[peer] = Viewer.new()
	var viewer: Viewer = _viewers[peer]
	viewer.heard_s = _time_s
	var is_served: bool = viewer.replicator != null and viewer.session == session
	if is_served or _time_s < viewer.welcomed_s + _WELCOME_PAUSE_S:
		return
	viewer.welcomed_s = _time_s
	viewer.session = session
	viewer.stream = (viewer.stream + 1) % 128  # An RPC sends these in one byte.
	viewer.replicator = FootfallNativeReplicator.new()
	viewer.replicator._open(_world)
	update_interest(peer)
	_node._welcome.rpc_id(peer, viewer.stream, _table.entries)


func unsubscribe(peer: int) -> void:
	if _viewers.has(peer):
		_viewers[peer].replicator = null


func receive(peer: int, reply: PackedByteArray) -> void:
	var viewer: Viewer = _viewers.get(peer)
	if viewer == null or viewer.replicator == null:
		return
	viewer.replies += 1
	if viewer.replies <= _REPLIES_PER_FRAME and reply.size() <= _MAX_REPLY_BYTES:
		viewer.replicator._receive(reply)


func update_interest(peer: int) -> void:
	var viewer: Viewer = _viewers.get(peer)
	if viewer == null or viewer.replicator == null:
		return
	var around: int = _node._peer_creatures.get(peer, 0)
	var creature: Node3D = instance_from_id(around)
	if creature != null and creature.is_inside_tree():
		viewer.centre = creature.global_position
	var radius: float = _node.interest_radius if around != 0 else 0.0
	viewer.replicator._change(
		around, viewer.centre, radius, _node.send_rate, _node.bytes_per_second
	)


func send(delta: float) -> void:
	_time_s += delta
	_forget_lost_peers()
	if _time_s >= _next_upkeep_s:
		_next_upkeep_s = _time_s + _UPKEEP_S
		_keep_up()
	var changes: Dictionary = _table.take_changes()
	_world._has_viewers = false
	for peer: int in _viewers:
		var viewer: Viewer = _viewers[peer]
		viewer.replies = 0
		if viewer.replicator == null:
			continue
		_world._has_viewers = true
		if changes:
			_node._change_nodes.rpc_id(peer, changes)
		for packet: PackedByteArray in viewer.replicator._write():
			_node._packet.rpc_id(peer, viewer.stream, packet)


# No signal tells of the peers that go when the multiplayer peer is replaced.
func _forget_lost_peers() -> void:
	var peers: PackedInt32Array = _node.multiplayer.get_peers()
	for peer: int in _viewers.keys() + _node._peer_creatures.keys():
		if peer not in peers:
			_viewers.erase(peer)
			_node._peer_creatures.erase(peer)


func _keep_up() -> void:
	_table.update_all()
	for peer: int in _viewers:
		if _time_s > _viewers[peer].heard_s + _SILENCE_S:
			unsubscribe(peer)
		else:
			update_interest(peer)
