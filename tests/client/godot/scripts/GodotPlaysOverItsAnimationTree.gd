extends "scene_test.gd"

const RAISED: Quaternion = Quaternion(0, 0, 0.7071068, 0.7071068)


func run() -> void:
	add_floor()
	var stairs: Array[PhysicsBody3D] = add_stairs()
	var walker: Walker = Walker.new("biped")
	walker.position.z = 1
	var player: AnimationPlayer = walker.model.find_child("AnimationPlayer")
	wave_in_place(player.get_animation("footfall"))
	player.get_animation_library("").add_animation("blink", make_blink())
	var tree: AnimationTree = add_tree(walker)
	level.add_child(walker)
	var on_level: Walker = Walker.new("biped")
	on_level.position.x = 20
	on_level.speed = 1
	add_tree(on_level)
	level.add_child(on_level)
	var watcher: Watcher = Watcher.new(walker.legs)
	var steps: Array[Array] = record(walker.legs.stepped)
	var shoulder: int = walker.skeleton.find_bone("shoulder_l")
	var off_clip: Callable = func() -> float:
		return watcher.poses[shoulder].basis.get_rotation_quaternion().angle_to(RAISED)
	walker.speed = 1
	await wait(0.5)
	var level_watcher: Watcher = Watcher.new(on_level.legs)
	await wait(2.4)
	expect_under(off_clip.call(), 0.02, "the arm is as the tree has it")
	var on_stairs: Array[Array] = steps.filter(func(step: Array) -> bool: return step[3] in stairs)
	expect(on_stairs.size() >= 2, "%d steps on the stairs" % on_stairs.size())
	for step: Array in on_stairs:
		expect_under(absf(step[1].y - step[3].position.y), 0.002, "a step's height over its tread")
	expect(watcher.stances >= 3, "%d stances" % watcher.stances)
	# On stairs, a clip of level ground can catch a toe.
	expect(level_watcher.stances >= 3, "%d stances on level ground" % level_watcher.stances)
	expect_under(level_watcher.slide, MAX_SLIDE, "slide there")

	tree.active = false
	await wait(1)
	expect(off_clip.call() > 1, "without the tree, the gait has the arm")
	player.play("footfall")
	await wait(1)
	expect_under(off_clip.call(), 0.02, "the arm is as the AnimationPlayer has it")
	player.play("blink")
	await wait(1)
	expect(off_clip.call() > 1, "in a clip that turns no bone, the gait has the arm")
	player.play("footfall")
	await wait(1)
	expect_under(off_clip.call(), 0.02, "and the next clip has it again")
	walker.legs.follow_animation = false
	await wait(1)
	expect(off_clip.call() > 1, "told not to follow, the gait has the arm")


# Takes the travel out of the model's own walk, and raises its left arm.
func wave_in_place(walk: Animation) -> void:
	walk.remove_track(walk.find_track("footfall_root", Animation.TYPE_POSITION_3D))
	var shoulder: NodePath = "footfall_root/Skeleton3D:shoulder_l"
	var arm: int = walk.find_track(shoulder, Animation.TYPE_ROTATION_3D)
	for key: int in walk.track_get_key_count(arm):
		walk.track_set_key_value(arm, key, RAISED)


func make_blink() -> Animation:
	var blink: Animation = Animation.new()
	blink.loop_mode = Animation.LOOP_LINEAR
	blink.track_set_path(blink.add_track(Animation.TYPE_VALUE), ".:visible")
	blink.track_insert_key(0, 0, true)
	return blink


func add_tree(walker: Walker) -> AnimationTree:
	var node: AnimationNodeAnimation = AnimationNodeAnimation.new()
	node.animation = "footfall"
	var tree: AnimationTree = AnimationTree.new()
	tree.tree_root = node
	walker.add_child(tree)
	tree.anim_player = tree.get_path_to(walker.model.find_child("AnimationPlayer"))
	return tree
