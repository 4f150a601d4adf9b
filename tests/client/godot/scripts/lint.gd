extends "scene_test.gd"
# Compiles every script, for which project.godot makes warnings errors.

const MAX_COLUMNS: int = 100


func run() -> void:
	check_folder("res://")


func check_folder(folder: String) -> void:
	for inner: String in DirAccess.get_directories_at(folder):
		check_folder(folder.path_join(inner))
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			check_script(folder.path_join(file))


func check_script(path: String) -> void:
	var script: GDScript = load(path)
	expect(script != null and script.get_instance_base_type() != "", path)
	for line: String in FileAccess.get_file_as_string(path).split("\n"):
		if line.replace("\t", "    ").length() > MAX_COLUMNS:
			expect(false, "too long: %s" % line)
