//! `scores` and `saves`.

use persistence::{DirStore, Leaderboard, Recording};
use tetris_core::{Config, Game, Key};

use crate::sandbox::Sandbox;

#[test]
fn scores_are_imported_once_ranked_and_exported() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", b"\xcd\xe6\xbc\xd2\r\n900\r\nPlayer Two\r\n1000\r\n7\r\n80");
    sandbox.run("scores import in.txt").says(1, "--encoding");
    sandbox.run("scores import in.txt --encoding klingon").says(1, "klingon");
    assert_eq!(sandbox.ok("scores import in.txt --encoding gbk"), "new entries: 3\n");
    assert_eq!(sandbox.ok("scores import in.txt --encoding gbk"), "new entries: 0\n");

    let second = sandbox.json("scores list")["scores"][1].take();
    assert_eq!((&second["name"], &second["score"]), (&"玩家".into(), &900.into()));
    assert_eq!(sandbox.ok("scores list").matches("unverified").count(), 3);
    assert_eq!(sandbox.ok("--data-dir elsewhere scores list"), "no scores yet\n");
    sandbox.ok("scores export out.txt");
    assert_eq!(sandbox.read("out.txt"), "Player Two\n1000\n玩家\n900\n7\n80\n");
}

#[test]
fn a_played_entry_verifies_and_a_damaged_one_is_reported() {
    let sandbox = Sandbox::new();
    let store = DirStore::new(sandbox.path("data"));
    let [_, damaged] = ["Kept\u{1b}[2J", "Lost"].map(|name| {
        let mut recording =
            Recording::<Game>::new(Config::default(), 1).unwrap().played_by_person();
        for _ in 0..30 {
            recording.step(&Key::HardDrop.tap());
        }
        Leaderboard::new(&store).add(name, &recording).unwrap().unwrap().key
    });
    sandbox.ok("tetris run --seed 1 --goal sprint --save bot.save");
    assert_eq!(sandbox.ok("scores verify"), "2 verified, 0 imported and unverified, 0 failed\n");

    sandbox.write(&format!("data/{damaged}"), "");
    sandbox.run("scores verify").says(1, &damaged);
    assert!(sandbox.run("scores list").says(0, "damaged").stdout.contains("Kept\u{fffd}[2J"));
}

#[test]
fn a_player_file_is_imported_listed_resumed_and_exported() {
    let sandbox = Sandbox::new();
    let text =
        format!("20 10 9 9 25 1 1 0 793 3 21 ../CON 4200 {}1 2 3 4 5 6 7 0 0 0 ", "0 ".repeat(190));
    sandbox.write("player.txt", text.replace(' ', "\n"));
    sandbox.ok("saves import player.txt");
    assert!(sandbox.ok("saves list").contains("score 4200, level 3, 21 lines"));
    sandbox.ok("saves export ../CON out.txt");
    assert_eq!(sandbox.read("out.txt"), sandbox.read("player.txt"));
    sandbox.run("saves export ../con out.txt").says(1, "has no Tetris save");

    let file = sandbox.json("saves list")["saves"][0]["file"].take();
    let mut resume = sandbox.command("tetris run --pieces 9 --record r --resume");
    assert!(resume.arg(file.as_str().unwrap()).output().unwrap().status.success());
    assert_eq!(sandbox.json("replay verify r")["tick"], 9);
}

#[test]
fn an_export_that_would_lack_something_leaves_a_backup_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("record.txt", "Ann\n900\n");
    sandbox.write(
        "player.txt",
        format!("4 4 9 9 25 1 1 0 793 3 21 Ann 4200 {}", "0 ".repeat(16)).replace(' ', "\n"),
    );
    sandbox.ok("scores import record.txt");
    sandbox.ok("saves import player.txt");
    sandbox.write("data/scores/lost.scores", "SAME");
    sandbox.write("data/saves/tetris/lost.save", "SAME");
    for (export, whole) in [("scores export", "record.txt"), ("saves export Ann", "player.txt")] {
        sandbox.write("backup", "good");
        sandbox
            .run(&format!("{export} backup"))
            .says(1, "backup is left as it is")
            .says(1, "lost.s");
        sandbox.run(&format!("{export} backup --data-dir typo")).says(1, "in typo");
        assert_eq!(sandbox.read("backup"), "good");

        let rest = format!("rest-of-{whole}");
        sandbox.run(&format!("{export} {rest}")).says(1, "lacks what could not be read");
        assert_eq!(sandbox.read(&rest), sandbox.read(whole));
    }
}
