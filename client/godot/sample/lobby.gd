extends Node
## The first screen: play alone, host a game, or join one.

const MAX_GUESTS: int = 8

@export var port: int = 27420

var _game: Node

@onready var _screen: Control = $Screen
@onready var _address: LineEdit = %Address
@onready var _status: Label = %Status


func _ready() -> void:
	multiplayer.connected_to_server.connect(_screen.hide)
	multiplayer.connection_failed.connect(_end.bind("Nobody answers at that address."))
	multiplayer.server_disconnected.connect(_end.bind("The host has left."))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		_end("")


func play_alone() -> void:
	_begin(OfflineMultiplayerPeer.new())
	_screen.hide()


func host() -> void:
	_end("")
	var peer: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	if not _address.text.is_valid_ip_address():
		_status.text = "To host, give an IP address of this computer."
		return
	peer.set_bind_ip(_address.text)
	if peer.create_server(port, MAX_GUESTS) != OK:
		_status.text = "Port %d of that address cannot be used." % port
		return
	_begin(peer)
	_screen.hide()


func join() -> void:
	var peer: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	if peer.create_client(_address.text, port) != OK:
		_status.text = "That address cannot be found."
		return
	_begin(peer)
	_status.text = "Connecting..."


# The level is there before the connection is, so that it can take the host's first spawns.
func _begin(peer: MultiplayerPeer) -> void:
	_end("")
	multiplayer.multiplayer_peer = peer
	_game = preload("res://main.tscn").instantiate()
	add_child(_game)


func _end(reason: String) -> void:
	if _game != null:
		remove_child(_game)
		_game.queue_free()
		_game = null
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	_status.text = reason
	_screen.show()
