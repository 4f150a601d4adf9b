extends "scene_test.gd"


func run() -> void:
	var main: Node = (load("res://main.tscn") as PackedScene).instantiate()
	level.add_child(main)
	var crowd: Array[Node] = main.get_node("Crowd").get_children()
	var climbers: Dictionary[Node, bool] = {}
	Input.action_press("ui_right")
	await wait(1)
	Input.action_release("ui_right")
	expect(main.get_node("Player").position.x > 1.5, "a key moves the player")
	for second: int in 28:
		await wait(1)
		for character: Node3D in crowd:
			if character.position.y > 1:
				climbers[character] = true
	expect(climbers.size() == crowd.size(), "all have been up: %d" % climbers.size())
	expect(main.get_node("StairsAndSlope").get_child_count() > 20, "they leave footprints")
