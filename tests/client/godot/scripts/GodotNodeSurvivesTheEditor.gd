@tool
extends "scene_test.gd"
# It is run in the editor, and again as a game.


func run() -> void:
	if Engine.is_editor_hint():
		while EditorInterface.get_resource_filesystem().is_scanning():
			OS.delay_msec(20)  # A slow scan must not use up the run's frames.
			await process_frame
		await wait(0.5)
		await edit_sample()
	add_floor()
	await be_rearranged()
	await be_swapped()
	await warn()
	if not Engine.is_editor_hint():
		await take_a_sword()
		await be_made_local()
		await be_steered_on_csg()
		await be_paused()
		await be_slowed()
		await be_freed_by_own_signal()
	level.free()


func add_model(kind: String) -> FootfallModifier3D:
	var model: Node3D = (load("res://models/%s.glb" % kind) as PackedScene).instantiate()
	var legs: FootfallModifier3D = FootfallModifier3D.new()
	model.find_child("Skeleton3D").add_child(legs, true)
	legs.owner = model
	level.add_child(model)
	return legs


func walks(legs: FootfallModifier3D) -> bool:
	var watcher: Watcher = Watcher.new(legs)
	for frame: int in 100:
		legs.get_skeleton().owner.position.z += 1.0 / 60
		await process_frame
	return watcher.stances >= 2


func warns(legs: FootfallModifier3D, text: String) -> bool:
	await process_frame
	await process_frame
	return text in "\n".join(legs._get_configuration_warnings())


func edit_sample() -> void:
	EditorInterface.open_scene_from_path("res://player.tscn")
	await wait(0.2)
	var player: Node3D = EditorInterface.get_edited_scene_root()
	var legs: FootfallModifier3D = player.find_child("Footfall")
	EditorInterface.edit_node(legs)
	var watcher: Watcher = Watcher.new(legs)
	legs.preview_speed = 1.2
	var lowest: float = INF
	var highest: float = -INF
	for frame: int in 90:
		await process_frame
		if watcher.bones:
			lowest = minf(lowest, watcher.place_of("ankle_l").z)
			highest = maxf(highest, watcher.place_of("ankle_l").z)
	expect(highest - lowest > 0.4 and highest < 1, "the preview walks on the spot")
	expect(legs.get_gizmos().size() == 1, "it has a gizmo")
	expect(legs._get_configuration_warnings().is_empty(), "and no warning")
	var packed: PackedScene = PackedScene.new()
	packed.pack(player)
	ResourceSaver.save(packed, "user://player.tscn")
	expect("bones/" not in FileAccess.get_file_as_string("user://player.tscn"), "no pose is saved")
	EditorInterface.close_scene()


func be_rearranged() -> void:
	var legs: FootfallModifier3D = add_model("biped")
	var model: Node3D = legs.owner
	legs.stride = 0.8
	expect(await walks(legs), "it walks")

	var twin: Node3D = model.duplicate(Node.DUPLICATE_SCRIPTS)
	twin.position.x = 2
	level.add_child(twin)
	var twin_legs: FootfallModifier3D = twin.find_child(legs.name, true, false)
	expect(twin_legs.stride == 0.8, "a duplicate has its settings")
	twin_legs.get_skeleton().owner = twin
	expect(await walks(twin_legs), "and walks")
	twin.free()

	var viewport: SubViewport = SubViewport.new()
	viewport.own_world_3d = true
	level.add_child(viewport)
	model.reparent(viewport)
	await wait(0.1)
	model.reparent(level)
	viewport.free()
	expect(await walks(legs), "it walks after a visit to another world")

	model.scale = Vector3.ONE * 0.5
	expect(await walks(legs), "and at half its size")
	var packed: PackedScene = PackedScene.new()
	packed.pack(model)
	ResourceSaver.save(packed, "user://saved.scn")
	model.free()
	model = (load("user://saved.scn") as PackedScene).instantiate()
	level.add_child(model)
	legs = model.find_child("Footfall*")
	expect(legs.stride == 0.8 and await walks(legs), "and after it is saved and loaded")
	legs.free()
	await wait(0.1)
	model.free()


func be_swapped() -> void:
	var legs: FootfallModifier3D = add_model("biped")
	var fox: FootfallModifier3D = add_model("quadruped")
	var old_model: Node = legs.owner
	var skeleton: Skeleton3D = fox.get_skeleton()
	fox.free()
	legs.hold_control("L_wrist_ik", Vector3.UP)
	await wait(0.1)
	legs.owner = null
	legs.reparent(skeleton, false)
	old_model.free()
	expect(legs.get_rig().legs.size() == 4 and await walks(legs), "it walks another model")

	skeleton.add_bone("extra")
	expect(await walks(legs), "and one that gains a bone")
	for mesh: Node in skeleton.find_children("*", "MeshInstance3D"):
		mesh.free()
	expect(await walks(legs), "and one that loses its meshes")
	skeleton.clear_bones()
	expect(await warns(legs, "no bones"), "a skeleton without bones is a warning")
	for bone: int in 4:
		skeleton.add_bone(str(bone))
		skeleton.set_bone_parent(bone, bone - 1)
		skeleton.set_bone_rest(bone, Transform3D(Basis(), Vector3.BACK))
	expect(await warns(legs, "cannot walk"), "and so is a doubt")
	skeleton.owner.free()


func warn() -> void:
	var legs: FootfallModifier3D = add_model("biped")
	var model: Node3D = legs.owner
	legs.spec = FootfallSpec.new()
	legs.spec.json = '{"head": "haed"}'
	expect(await warns(legs, 'did you mean "head"'), "a misspelt joint is a warning")
	legs.spec.json = "{"
	expect(await warns(legs, "spec_json"), "so is broken JSON")
	legs.spec = null
	model.scale = Vector3(1, 2, 1)
	expect(await warns(legs, "unevenly"), "and an uneven scale")
	model.scale = Vector3.ONE * 5000
	expect(await warns(legs, "cannot be animated"), "and a size past the limit")
	model.scale = Vector3.ONE
	expect(await walks(legs) and legs._get_configuration_warnings().is_empty(), "mended, it walks")
	for bone: int in 512:
		legs.get_skeleton().add_bone(str(bone))
	expect(await warns(legs, "512"), "too many bones are a warning")
	legs.owner = null
	legs.reparent(level)
	model.free()
	await wait(0.1)
	expect(legs.get_rig() == null, "it does nothing without a skeleton")
	legs.free()


func take_a_sword() -> void:
	var walker: Walker = add_walker("biped")
	var watcher: Watcher = Watcher.new(walker.legs)
	walker.speed = 1.2
	await wait(1.3)
	var rig: FootfallRig = walker.legs.get_rig()
	var sword: MeshInstance3D = MeshInstance3D.new()
	sword.mesh = BoxMesh.new()
	var hand: BoneAttachment3D = BoneAttachment3D.new()
	hand.bone_name = "wrist_l"
	hand.add_child(sword)
	walker.skeleton.add_child(hand)
	await wait(1)
	expect(walker.legs.get_rig() == rig, "given a sword, it keeps its rig")
	expect_under(watcher.slide, MAX_SLIDE, "slide")
	walker.free()


func be_made_local() -> void:
	var room: Node3D = Node3D.new()
	var rug: PhysicsBody3D = add_box(StaticBody3D.new(), Vector3(0, 0.03, 0), Vector3(3, 0.03, 9))
	rug.reparent(room, false)
	var legs: FootfallModifier3D = add_model("biped")
	var model: Node3D = legs.owner
	model.reparent(room, false)
	for node: Node in room.find_children("*", "", true, false):
		node.owner = room
	level.add_child(room)
	var steps: Array[Array] = record(legs.stepped)
	await model.create_tween().tween_property(model, "position:z", 2, 2).finished
	expect(steps and steps[-1][3] == rug, "made local, it treads on its own scene's ground")
	room.free()


func be_steered_on_csg() -> void:
	var room: Node3D = Node3D.new()
	var slab: CSGBox3D = CSGBox3D.new()
	slab.size = Vector3(9, 0.02, 9)
	slab.use_collision = true
	room.add_child(slab)
	var legs: FootfallModifier3D = add_model("biped")
	legs.owner.reparent(room, false)
	for node: Node in room.find_children("*", "", true, false):
		node.owner = room
	legs.body_mode = FootfallModifier3D.BodyMode.STEERED
	legs.desired_velocity = Vector3(0, 0, 1)
	level.add_child(room)
	await wait(2)
	expect(legs.global_position.z > 0.5, "steered, it goes")
	expect(room.position == Vector3.ZERO, "and its level of CSG stays")
	room.free()


func be_paused() -> void:
	var walker: Walker = add_walker("biped")
	var watcher: Watcher = Watcher.new(walker.legs)
	walker.speed = 1
	await wait(1)
	paused = true
	await process_frame
	var steps: Array[Array] = record(walker.legs.stepped)
	var frozen: Array[Transform3D] = watcher.poses.duplicate()
	watcher.slide = 0
	await wait(1)
	walker.skeleton.advance(0)
	await process_frame
	expect(steps.is_empty() and watcher.poses == frozen, "paused, it keeps its pose")
	paused = false
	await wait(1.5)
	expect(not steps.is_empty(), "and then goes on")
	expect_under(watcher.slide, MAX_SLIDE, "slide")
	walker.free()


func be_slowed() -> void:
	var walker: Walker = add_walker("biped")
	var watcher: Watcher = Watcher.new(walker.legs)
	walker.speed = 1
	await wait(1)
	for time_scale: float in [0, 0.005]:
		Engine.time_scale = time_scale
		await create_timer(0.1, true, false, true).timeout
		var before: Array[Transform3D] = watcher.poses.duplicate()
		await create_timer(1, true, false, true).timeout
		var moves: bool = watcher.poses != before
		expect(moves == (time_scale > 0), "at time scale %s, it moves: %s" % [time_scale, moves])
	Engine.time_scale = 1
	walker.free()


func be_freed_by_own_signal() -> void:
	var first: Walker = add_walker("biped")
	var second: Walker = add_walker("biped", 2)
	first.speed = 1
	second.speed = 1
	first.legs.stepped.connect(second.free.unbind(4))
	first.legs.stepped.connect(first.queue_free.unbind(4))
	await wait(2)
	expect(not is_instance_valid(first) and not is_instance_valid(second), "a step frees creatures")
