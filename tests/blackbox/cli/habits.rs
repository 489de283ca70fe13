//! What a user of kubectl expects.

use std::fs;
use std::os::unix::fs::symlink;

use keelson_sandbox::programs;
use serde_json::json;

use super::user::{User, finish};
use crate::harness::{self, assert_has, items, text};
use crate::openstack::OpenStack;

#[tokio::test]
async fn folders_labels_colour_and_the_plugin() {
    let w = harness::World::<OpenStack>::start().await;
    let user = User::of(&w).await;
    let home = user.home.path();
    fs::create_dir_all(home.join("site/more")).unwrap();
    for (file, name) in [("site/a.yaml", "a"), ("site/b.json", "b"), ("site/c.txt", "c"), ("site/more/d.yml", "d")] {
        let fields = json!({"metadata": {"labels": {"app": name}}, "spec": {"resource": {}}});
        fs::write(home.join(file), w.manifest(&format!("Network/{name}"), fields).to_string()).unwrap();
    }
    let names = async |flags: &str| -> String {
        let plan = user.run(&format!("plan -o json {flags}")).await.json(2);
        items(&plan["objects"]).iter().map(|object| text(&object["name"])).collect()
    };
    assert_eq!(names("-f site").await, "ab");
    assert_eq!(names("-R -f site -f site/c.txt -l app!=b").await, "acd");

    let coloured = |no_colour| {
        let mut command = user.keelson("plan -f site");
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_colour);
        async move { finish(&mut command, "").await.exits(2).contains('\u{1b}') }
    };
    assert!(coloured("").await && !coloured("1").await);

    symlink(programs::keelson().unwrap(), home.join("kubectl-keelson")).unwrap();
    let arguments = format!("keelson --context elsewhere -n {} plan -f site", w.name);
    let plugin = finish(user.command(programs::get("kubectl").await.unwrap(), &arguments).env("PATH", home), "").await;
    assert_has(plugin.exits(2), "Plan: 2 to create.");

    fs::write(home.join("site/broken.yaml"), "apiVersion: v1\r\nkind: [Secret\r\n").unwrap();
    for (arguments, cause) in [
        ("plan -f site", "site/broken.yaml:"),
        ("plan -f absent.yaml", "cannot read absent.yaml"),
        // Never 2, which means changes.
        ("plan --no-such-flag", "--no-such-flag"),
        ("tree network/absent", "there is no Network/absent in the namespace"),
        ("tree pods", "pods is not one of Keelson's kinds"),
    ] {
        let run = user.run(arguments).await;
        assert_eq!(run.exits(1), "");
        assert_has(&run.stderr, cause);
    }
    assert_has(user.run("completions bash").await.exits(0), "--until-ready");
}
