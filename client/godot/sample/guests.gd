extends MultiplayerSpawner
## Gives each peer that joins a player, which the host moves.

@export var replicator: FootfallReplicator
@export var footprints: Footprints
@export var camera: FollowingCamera


func _ready() -> void:
	spawn_function = _make_player
	if is_multiplayer_authority():
		multiplayer.peer_connected.connect(spawn)
		multiplayer.peer_disconnected.connect(_remove_player)


func _make_player(peer: int) -> Player:
	var player: Player = preload("res://player.tscn").instantiate()
	player.name = str(peer)
	player.peer = peer
	player.position = Vector3(1.5 + get_child_count(), 0, 1.9)
	var legs: FootfallModifier3D = player.find_child("Footfall")
	legs.stepped.connect(footprints.add)
	if is_multiplayer_authority():
		replicator.set_peer_creature(peer, legs)
	elif peer == multiplayer.get_unique_id():
		camera.target = player
	return player


func _remove_player(peer: int) -> void:
	get_node(str(peer)).queue_free()
