extends "scene_test.gd"


func run() -> void:
	add_floor()
	add_stairs()
	var walkers: Dictionary[String, Walker] = {
		"biped": add_walker("biped"),
		"quadruped": add_walker("quadruped", 2),
		"in centimetres, Z up and facing -Z": add_odd_import(4),
		"with spheres": add_walker("biped", 6),
	}
	walkers["with spheres"].legs.sphere_probes = true
	await wait(0.5)
	var watchers: Dictionary[String, Watcher] = {}
	for name: String in walkers:
		watchers[name] = Watcher.new(walkers[name].legs)
		walkers[name].speed = 1
	await wait(7)

	for name: String in walkers:
		var watcher: Watcher = watchers[name]
		expect(walkers[name].position.z > 5, "%s: it has climbed the stairs" % name)
		expect(watcher.stances >= 9, "%s: %d stances" % [name, watcher.stances])
		expect_under(watcher.slide, MAX_SLIDE, "%s: slide" % name)
		var hip: String = "hind_hip" if name == "quadruped" else "hip"
		var left: Vector3 = watcher.place_of(hip + "_l") - watcher.place_of(hip + "_r")
		expect(left.normalized().x > 0.9, "%s: it faces the way that it goes" % name)
	expect(walkers["biped"].legs.get_rig() == walkers["with spheres"].legs.get_rig(), "one rig")


# The bones lie on their back and are 100 times too large. The nodes above them undo that, but for
# an about-face and a tenth more size, which the scene gives.
func add_odd_import(x: float) -> Walker:
	var walker: Walker = Walker.new("biped")
	var skeleton: Skeleton3D = walker.skeleton
	var odd: Transform3D = Transform3D().rotated(Vector3.RIGHT, PI / 2).scaled(Vector3.ONE * 100)
	skeleton.set_bone_rest(0, odd * skeleton.get_bone_rest(0))
	skeleton.reset_bone_poses()
	skeleton.transform = Transform3D(Basis(Vector3.UP, PI)) * odd.affine_inverse()
	walker.model.basis = Basis(Vector3.UP, PI).scaled(Vector3.ONE * 1.1)
	walker.position.x = x
	level.add_child(walker)
	return walker
