extends "network_test.gd"


func run() -> void:
	var host: Node = add_lobby("Host")
	host.port = 0
	press(host, "Host")
	var guest: Node = add_lobby("Guest")
	guest.port = get_enet(host).host.get_local_port()
	press(guest, "Join")
	await await_connection(host, guest)
	var path: String = "Main/Guests/%d" % guest.multiplayer.get_unique_id()
	await wait(1)
	expect(not guest.get_node("Screen").visible, "the guest's first screen has gone")
	var start: Vector3 = guest.get_node(path).position
	Input.action_press("ui_right")
	await wait(1)
	Input.action_release("ui_right")
	await wait(2)
	var end: Vector3 = guest.get_node(path).position
	expect(end.x > start.x + 1, "a key moves the guest's player")
	expect_under(end.distance_to(host.get_node(path).position), 0.02, "from the host's place")
	var creatures: Array[Node] = guest.find_children("*", "FootfallModifier3D", true, false)
	var in_view: Callable = func(legs: FootfallModifier3D) -> bool: return legs.is_in_view()
	expect(creatures.size() == 13 and creatures.all(in_view), "the guest sees everyone")
	expect(guest.get_node("Main/StairsAndSlope").get_child_count() > 5, "and their footprints")

	host._end("")
	await wait(0.5)
	expect(guest.get_node("%Status").text == "The host has left.", "the guest hears of the end")


func add_lobby(branch_name: String) -> Node:
	var lobby: Node = (load("res://lobby.tscn") as PackedScene).instantiate()
	add_branch(branch_name).add_child(lobby)
	return lobby


func press(lobby: Node, button: String) -> void:
	(lobby.find_child(button) as Button).pressed.emit()
