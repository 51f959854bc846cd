use persistence::{Difference, Recording, diff};

use crate::toy::{FAULT_AT, Toy, open, play, played};

fn diff_of(files: [persistence::Result<Vec<u8>>; 2]) -> Option<Difference> {
    let [mut a, mut b] = files.map(|bytes| open(&bytes.unwrap()).unwrap());
    diff(&mut a, &mut b).unwrap()
}

fn paths(difference: &Difference) -> Vec<&str> {
    difference.fields.iter().map(|field| field.path.as_str()).collect()
}

#[test]
fn equal_games_do_not_differ() {
    assert_eq!(diff_of([played(500).to_replay(), played(500).to_replay()]), None);
    assert_eq!(diff_of([played(500).to_save(), played(500).to_save()]), None);
}

#[test]
fn two_replays_part_at_the_first_other_input() {
    let mut other = played(200);
    other.step(&[1]);
    play(&mut other, 500);
    let difference = diff_of([played(500).to_replay(), other.to_replay()]).unwrap();
    assert_eq!((difference.last_match, difference.tick), (Some(200), 201));
    assert_eq!(paths(&difference), ["inputs.length", "cells[1]"]);
}

#[test]
fn two_replays_may_differ_only_in_length_or_from_the_start() {
    let shorter = diff_of([played(500).to_replay(), played(400).to_replay()]).unwrap();
    assert_eq!((shorter.tick, paths(&shorter)), (401, vec!["last tick"]));

    let other = Recording::<Toy>::new(5, 17).unwrap();
    let at_once = diff_of([played(500).to_replay(), other.to_replay()]).unwrap();
    assert_eq!((at_once.last_match, at_once.tick), (None, 0));
    assert_eq!(paths(&at_once), ["seed", "cells.length"]);
}

#[test]
fn two_saves_show_when_and_where_two_machines_came_to_disagree() {
    let sound = played(500);
    FAULT_AT.set(Some(130));
    let difference = diff_of([sound.to_save(), played(500).to_save()]).unwrap();
    assert_eq!((difference.last_match, difference.tick), (Some(120), 240));
    let [field] = &difference.fields[..] else { panic!("{difference:?}") };
    assert_eq!((field.path.as_str(), field.item.as_deref()), ("cells[2]", Some("cells number 2")));
    let cell = sound.game().cells[2];
    assert_eq!(field.values, [cell.to_string(), (cell + 1).to_string()]);
}
