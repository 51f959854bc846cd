//! No damaged file loads, and no file with a valid checksum can crash or stall its reader.

use persistence::{Error, FORMAT_VERSION, Recording, Replay, Simulation};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use xxhash_rust::xxh3::xxh3_64;

use crate::toy::{Toy, open, played, seeded};

const PREFIX_BYTES: usize = 24;

/// Edits a file without its checksum, then makes the length and checksum right again.
pub fn forged(file: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = file[..file.len() - 8].to_vec();
    edit(&mut bytes);
    let length = (bytes.len() - PREFIX_BYTES) as u64;
    bytes[PREFIX_BYTES - 8..PREFIX_BYTES].copy_from_slice(&length.to_le_bytes());
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// Swaps the first `old` for `new`.
pub fn forged_with(file: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = file.windows(old.len()).position(|window| window == old).unwrap();
    forged(file, |bytes| drop(bytes.splice(at..at + old.len(), new.iter().copied())))
}

/// Overwrites a few bytes past the checksum, and uses whatever still loads.
pub fn forgeries_never_panic<S: Simulation>(recording: &Recording<S>, cases: u32) {
    let files = [recording.to_save().unwrap(), recording.to_replay().unwrap()];
    let value = prop_oneof![
        any::<u8>().prop_map(|byte| vec![byte]),
        (0..12u8).prop_map(|small| vec![small]),
        Just([&[0xcf][..], &[0xff; 8]].concat()),
        Just([&[0xce][..], &[0xff; 4]].concat()),
    ];
    let forgery = (0..2usize, vec((any::<Index>(), value), 1..3));
    let outcome = TestRunner::new(seeded(cases)).run(&forgery, |(file, edits)| {
        let bytes = forged(&files[file], |bytes| {
            for (at, value) in edits {
                let at = PREFIX_BYTES + at.index(bytes.len() - PREFIX_BYTES);
                bytes.splice(at..=at, value);
            }
        });
        if let Ok(mut loaded) = Recording::<S>::from_bytes(&bytes) {
            loaded.step(&[]);
            loaded.to_save()?;
        }
        if let Ok(mut loaded) = Recording::<S>::from_bytes(&bytes) {
            // An error is as good an answer as any; only a panic fails.
            loaded.verify().ok();
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn every_truncation_and_flipped_bit_is_damage() {
    let is_damage =
        |bytes: &[u8]| matches!(open(bytes), Err(Error::Damaged(_) | Error::Unrecognised));
    for file in [played(300).to_save().unwrap(), played(300).to_replay().unwrap()] {
        assert!((0..file.len()).all(|length| is_damage(&file[..length])));
        assert!(is_damage(&[&file[..], &[0]].concat()));
        for bit in 0..file.len() * 8 {
            let mut flipped = file.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(is_damage(&flipped), "bit {bit}");
        }
    }
}

#[test]
fn wrong_kind_and_too_new_are_errors_of_their_own() {
    let save = played(5).to_save().unwrap();
    assert!(matches!(Replay::<Toy>::from_bytes(&save), Err(Error::WrongKind { .. })));
    assert!(matches!(open(&forged_with(&save, b"toy", b"top")), Err(Error::WrongKind { .. })));
    let newer = forged(&save, |bytes| bytes[8] = FORMAT_VERSION as u8 + 1);
    assert!(matches!(open(&newer), Err(Error::TooNew { what: "format", .. })));
}

#[test]
fn a_valid_checksum_does_not_excuse_impossible_contents() {
    let save = played(5).to_save().unwrap();
    let replay = played(5).to_replay().unwrap();
    let refusal = |bytes: Vec<u8>| open(&bytes).err().unwrap().to_string();

    let two_cells = forged_with(&save, b"cells\x94\x08\x07", b"cells\x92");
    assert_eq!(refusal(two_cells), "a toy needs 3 to 99 cells");
    let other_state = forged_with(&save, b"cells\x94\x08", b"cells\x94\x09");
    assert!(refusal(other_state).contains("does not match its digest"));
    let four_billion_cells = forged_with(&save, b"cells\x94", b"cells\xdd\xff\xff\xff\xff");
    assert!(refusal(four_billion_cells).contains("damaged"));
    let endless = forged_with(&replay, b"tick\x05", b"tick\xcf\x7f\0\0\0\0\0\0\0");
    assert!(refusal(endless).contains("too far apart"));
    let nested = forged_with(&save, b"summary", &[&b"summary"[..], &[0x91; 100_000]].concat());
    assert!(refusal(nested).contains("damaged"));
}

#[test]
fn a_small_file_cannot_ask_for_millions_of_inputs() {
    let replay = played(5).to_replay().unwrap();
    for (count, cause) in [(1_000_000u32, "false number of inputs"), (3_000_000, "do not inflate")]
    {
        let column = [&[0xdd][..], &count.to_be_bytes(), &vec![0; count as usize]].concat();
        let plain = [&b"\x82\xa4gaps"[..], &column, b"\xa6values", &column].concat();
        let bomb = miniz_oxide::deflate::compress_to_vec(&plain, 6);
        let field = [&b"\xa6inputs\xc6"[..], &(bomb.len() as u32).to_be_bytes(), &bomb, b"\xa3old"];
        // The old inputs stay behind as a fourth field.
        let forged = forged_with(&replay, b"\xa6inputs", &field.concat());
        let error = open(&forged_with(&forged, b"\x83\xa5start", b"\x84\xa5start")).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_field_from_a_later_release_is_skipped() {
    let save = played(5).to_save().unwrap();
    let extended = forged_with(&save, b"\x82\xa5state", b"\x83\xa5later\x01\xa5state");
    assert_eq!(open(&extended).unwrap().game(), played(5).game());
}

#[test]
fn forged_toy_files_never_panic() {
    forgeries_never_panic(&played(300), 5000);
}
