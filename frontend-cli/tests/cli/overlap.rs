//! However its paths are spelled, no command destroys its input or writes one file twice.

use std::fs;
use std::os::unix::fs::symlink;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::sandbox::Sandbox;

/// Each row is one file, spelled in several ways. The first two exist before the command.
const FILES: [&[&str]; 5] = [
    &["a", "./a", "dir/../a", "link-to-a", "here/a", "here/here/link-to-a", "ABSOLUTE/a"],
    &["dir/b", "link-to-dir/b", "dir/./b", "ABSOLUTE/dir//b"],
    &["new", "dangling", "dir/../new", "here/dangling"],
    &["dir/new", "link-to-dir/new", "link-to-dir/../dir/new"],
    &["other", "ABSOLUTE/here/other"],
];
const LINKS: [(&str, &str); 4] =
    [("link-to-a", "a"), ("here", "."), ("link-to-dir", "dir"), ("dangling", "new")];

/// A command that writes, with `INPUT` for what it reads.
struct Writer {
    /// Writes the file `made`, which becomes the input.
    prepare: &'static str,
    command: &'static str,
    /// Each option that names an output, and what the file then holds within its first bytes.
    outputs: &'static [(&'static str, &'static str)],
}

const ECO_OUTPUTS: &[(&str, &str)] = &[
    ("--save", "SAVE"),
    ("--record", "PLAY"),
    ("--csv", "tick,"),
    ("--census", "id,"),
    ("--plot", "<svg"),
    ("--events", "tick,event,"),
    ("--tracks", "tick,id,"),
];
const WRITERS: [Writer; 7] = [
    Writer {
        prepare: "$0 eco scenario classic > made",
        command: "eco run INPUT --ticks 2",
        outputs: ECO_OUTPUTS,
    },
    Writer {
        prepare: "$0 eco run classic --ticks 1 --save made",
        command: "eco run --resume INPUT --ticks 2",
        outputs: ECO_OUTPUTS,
    },
    Writer {
        prepare: "$0 tetris run --pieces 1 --save made",
        command: "tetris run --resume INPUT --pieces 2",
        outputs: ECO_OUTPUTS.split_at(2).0,
    },
    Writer {
        prepare: "echo XXXXXXXXX. > made",
        command: "tetris run --board INPUT --pieces 2",
        outputs: ECO_OUTPUTS.split_at(2).0,
    },
    Writer {
        prepare: "$0 tetris run --pieces 2 --record made",
        command: "replay save INPUT --at 1",
        outputs: &[("--out", "SAVE")],
    },
    // The exports read the data folder, so the input is linked into that.
    Writer {
        prepare: "printf 'Ann\\n9' > t && $0 scores import t && mv data/scores/* made && ln -s ../../INPUT data/scores/1.scores",
        command: "scores export",
        outputs: &[("", "Ann")],
    },
    Writer {
        prepare: "printf '%s\\n' 4 4 9 9 25 1 1 0 793 3 21 Ann 42 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 > t && $0 saves import t \
                  && mv data/saves/tetris/* made && ln -s ../../../INPUT data/saves/tetris/1.save",
        command: "saves export Ann",
        outputs: &[("", "4\n4\n")],
    },
];

/// One of the first `files` files, and a spelling of it.
fn path(files: usize) -> impl Strategy<Value = (usize, &'static str)> {
    (0..files).prop_flat_map(|file| (Just(file), prop::sample::select(FILES[file])))
}

fn sandbox_for(writer: &Writer, input: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("dir")).unwrap();
    for (link, target) in LINKS {
        symlink(target, sandbox.path(link)).unwrap();
    }
    for spellings in &FILES[..2] {
        sandbox.write(spellings[0], "old");
    }
    let prepare = writer.prepare.replace("INPUT", FILES[input][0]).replace("$0", "\"$0\"");
    sandbox.shell(&prepare).says(0, "");
    fs::rename(sandbox.path("made"), sandbox.path(FILES[input][0])).unwrap();
    sandbox
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 250, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_input_is_lost_and_no_output_replaces_another(
        writer in 0..WRITERS.len(),
        (input, input_spelling) in path(2),
        drawn in vec(prop::option::weighted(0.5, path(FILES.len())), 5),
        fallback in path(FILES.len()),
    ) {
        let writer = &WRITERS[writer];
        let sandbox = sandbox_for(writer, input);
        let contents = || FILES.map(|spellings| fs::read(sandbox.path(spellings[0])).ok());
        let before = contents();

        let mut command = writer.command.replace("INPUT", input_spelling);
        let mut written: Vec<(usize, &str)> = Vec::new();
        let mut overlaps = false;
        for (&(option, start), path) in writer.outputs.iter().zip(drawn) {
            let is_needed = writer.outputs.len() == 1;
            let Some((file, spelling)) = path.or(is_needed.then_some(fallback)) else { continue };
            let may_replace_input = option == "--save" && command.contains("--resume");
            overlaps |= file == input && !may_replace_input;
            overlaps |= written.iter().any(|&(other, _)| other == file);
            written.push((file, start));
            command += &format!(" {option} {spelling}");
        }
        let command = command.replace("ABSOLUTE", sandbox.path("").to_str().unwrap());
        let ran = sandbox.run(&command);

        prop_assert_eq!(ran.status, Some(overlaps.into()), "{}: {:?}", command, ran);
        for (file, after) in contents().into_iter().enumerate() {
            match written.iter().find(|&&(it, _)| it == file && !overlaps) {
                Some((_, start)) => {
                    let head = after.unwrap_or_default().into_iter().take(16).map(char::from);
                    prop_assert!(head.collect::<String>().contains(start), "{command}");
                }
                None => prop_assert_eq!(&after, &before[file], "{}", command),
            }
        }
        for (link, _) in LINKS {
            prop_assert!(sandbox.path(link).is_symlink(), "{command}");
        }
    }
}
