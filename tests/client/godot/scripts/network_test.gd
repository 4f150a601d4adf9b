@abstract
extends "scene_test.gd"
# Runs several peers in one process. They take their frames in step, and talk over loopback.


# A branch of the tree with a World3D and a multiplayer of its own.
func add_branch(branch_name: String) -> SubViewport:
	var branch: SubViewport = SubViewport.new()
	branch.name = branch_name
	branch.own_world_3d = true
	root.add_child(branch)
	set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	return branch


func serve(host: Node) -> void:
	var server: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	server.create_server(0)
	host.multiplayer.multiplayer_peer = server


func join(host: Node, client: Node) -> void:
	var peer: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	peer.create_client("127.0.0.1", get_enet(host).host.get_local_port())
	client.multiplayer.multiplayer_peer = peer
	await await_connection(host, client)


# ENet drops unreliable packets when the round trip varies, as it does on a busy machine.
func await_connection(host: Node, client: Node) -> void:
	await client.multiplayer.connected_to_server
	while client.multiplayer.get_unique_id() not in host.multiplayer.get_peers():
		await process_frame
	for end: Node in [host, client]:
		for link: ENetPacketPeer in get_enet(end).host.get_peers():
			link.throttle_configure(5000, 32, 0)


func get_enet(node: Node) -> ENetMultiplayerPeer:
	return node.multiplayer.multiplayer_peer
