//! Outputs that are not plain files: standard output, standard error and other open descriptors.

use crate::sandbox::{Sandbox, column};

const RUN: &str = "\"$0\" eco run classic --seed 1 --ticks 120";

#[test]
fn an_open_descriptor_is_appended_to() {
    let sandbox = Sandbox::new();
    sandbox.ok("eco run classic --seed 1 --ticks 120 --csv table");
    sandbox.write("record.txt", "Ann\n900\n");
    sandbox.ok("scores import record.txt");
    for (command, whole) in
        [(&*format!("{RUN} --csv"), "table"), ("\"$0\" scores export", "record.txt")]
    {
        for output in ["/dev/stdout >> log", "- >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"]
        {
            sandbox.write("log", "old\n");
            sandbox.shell(&format!("{command} {output}")).says(0, "");
            assert_eq!(sandbox.read("log"), format!("old\n{}", sandbox.read(whole)), "{output}");
        }
    }
}

#[test]
fn a_file_on_standard_output_has_it_alone() {
    let sandbox = Sandbox::new();
    let ran = sandbox.shell(&format!("{RUN} --csv -")).says(0, "digest ");
    assert_eq!(column(&ran.stdout, "tick"), ["0", "60", "120"]);
    assert_eq!(sandbox.names("."), [""; 0]);

    sandbox.shell(&format!("{RUN} --record /dev/stdout > r")).says(0, "digest ");
    sandbox.ok("replay verify r");
    sandbox.shell(&format!("{RUN} --csv - --census /dev/stdout")).says(1, "named for two outputs");
    sandbox.shell(&format!("{RUN} --csv /dev/null --census /dev/null")).says(0, "");
}

#[test]
fn standard_output_may_not_lead_into_an_input() {
    let sandbox = Sandbox::new();
    let scenario = sandbox.ok("eco scenario classic");
    sandbox.write("mine.toml", &scenario);
    sandbox
        .shell("\"$0\" eco run mine.toml --csv - >> mine.toml")
        .says(1, "would destroy mine.toml");
    assert_eq!(sandbox.read("mine.toml"), scenario);
    sandbox.ok("tetris run --pieces 1 --save s");
    sandbox.shell("\"$0\" tetris run --resume s --save - >> s").says(1, "would destroy s");
}

#[test]
fn a_run_does_not_overwrite_its_bot() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "exit");
    sandbox
        .shell("\"$0\" tetris run --bot 'sh bot.sh' --record bot.sh")
        .says(1, "would destroy bot.sh");
}

#[test]
fn a_closed_descriptor_is_refused_before_an_endless_run() {
    Sandbox::new()
        .shell("\"$0\" eco run herd --ticks 1e12 --save /dev/fd/99")
        .says(1, "cannot write /dev/fd/99");
}
