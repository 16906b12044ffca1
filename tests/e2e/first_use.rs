//! From the unpacked programs to a running snippet.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use unity_mcp_tests::{World, programs};

/// Gives the folder. `cp` copies, since a file that this process has open for writing cannot be run.
fn unpack_programs(world: &World) -> PathBuf {
    let folder = world.path().join("Tools & Apps");
    fs::create_dir_all(&folder).unwrap();
    let files = [programs::client(), programs::server(), programs::library()];
    assert!(world.command("cp").args(files).arg(&folder).status().unwrap().success());
    folder
}

#[test]
fn the_written_config_runs_a_snippet_from_awkward_folders_with_a_minimal_path() {
    let world = World::new();
    let project = world.new_project("Space Game (2)");
    world.set_up(&unpack_programs(&world).join("unity-mcp"), &project);
    world.run_a_snippet_as_configured(&project);
}

#[test]
fn setup_repairs_a_server_that_cannot_be_run_and_names_one_that_is_gone() {
    let world = World::new();
    let (folder, project) = (unpack_programs(&world), world.new_project("Game"));
    let (client, server) = (folder.join("unity-mcp"), folder.join("unity-mcp-server"));
    let fails_with = |command: &str, fault: &str| {
        let output = world.as_new_user(&client).arg(command).current_dir(&project).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!output.status.success() && said.contains(&format!("{} {fault}. Install", server.display())), "{said}");
    };

    fs::set_permissions(&server, fs::Permissions::from_mode(0o644)).unwrap();
    fails_with("get_logs", "is not executable");
    world.set_up(&client, &project);
    assert!(world.as_new_user(&client).arg("get_logs").output().unwrap().status.success());

    fs::remove_file(&server).unwrap();
    fails_with("setup", "is missing");
    fs::write(&server, "").unwrap();
    fails_with("setup", "is empty");
}
