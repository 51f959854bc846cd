//! Every page of a fumen is read. The expected fields are those that npm's tetris-fumen 1.1.3 gives.

use proptest::prelude::*;
use tetris_core::{Bot, Field, FumenWriter, Game, Input, Page};

use crate::play::*;

/// A quiz comment and a cleared line; a piece that does not lock; rising garbage; a mirror, with a
/// comment outside ASCII; and two plain pages.
const EVERY_FLAG: &str = "v115@RhhlHeF8DeD8AeE8hRYXAFLDmClcJSAVDEHBEooRBJ?oAVBzHrBAvhE/bjvjDcYUVAlPR6Bl\
                          xDfE18dBBFb85AQo78?AVAAAAblBAAA";

fn pages(fumen: &str) -> Vec<String> {
    Field::fumen_pages(fumen).unwrap().map(|page| page.unwrap().to_string()).collect()
}

#[test]
fn pieces_lock_lines_clear_garbage_rises_and_fields_mirror() {
    let expected = [
        "LL......../XXXXXX....",
        "LL........",
        "LL........",
        "....S...../....SS..../LL...S..../XXXX.XXXXX",
        "Z....S..../ZZ..SS..../.Z..S...LL/XXXXX.XXXX",
        "Z....S..../ZZOOSS..../.ZOOS...LL/XXXXX.XXXX",
    ];
    assert_eq!(pages(EVERY_FLAG), expected);
    assert_eq!(
        pages(&format!("# A quiz\n{}\n# The end", EVERY_FLAG.replace('?', "\r\n"))),
        expected
    );
}

#[test]
fn version_110_has_fewer_rows() {
    assert_eq!(
        pages("v110@neF3NepeB7eAAAA"),
        ["XXXXXX....", ".........I/.........I/.........I/XXXXXX...I"]
    );
}

#[test]
fn a_last_run_may_end_past_the_field() {
    assert_eq!(pages("v115@bhF8OeAgH"), ["XXXXXX...."]);
}

#[test]
fn a_page_is_picked_by_number_and_says_what_else_there_is() {
    let read =
        |text, number| Page::read(text, number).map(|page| (page.field.to_string(), page.note()));
    let page = |field: &str, note: &str| Ok((field.into(), Some(note.into())));
    let two_pages = "v115@vhARQJvhAAAA";
    let first = page(EMPTY, "the fumen has 2 pages; this is page 1, which is empty");
    assert_eq!(read(two_pages, None), first);
    assert_eq!(
        read(two_pages, Some(2)),
        page("...IIII...", "the fumen has 2 pages; this is page 2")
    );
    assert_eq!(read("v115@vhAAgH", None), Ok((EMPTY.into(), None)));
    for (text, number, last) in [(two_pages, 0, 2), (two_pages, 3, 2), ("X...", 2, 1)] {
        let error = read(text, Some(number)).unwrap_err().to_string();
        assert_eq!(error, format!("the page must be from 1 to {last}, not {number}"));
    }
}

#[test]
fn the_pages_before_a_fault_can_be_read() {
    let cut = &EVERY_FLAG[..EVERY_FLAG.len() - 1];
    let note = Page::read(cut, Some(5)).unwrap().note().unwrap();
    assert_eq!(note, "after page 5, the fumen cannot be read: it is cut short; this is page 5");
    assert!(Page::read(cut, Some(6)).unwrap_err().to_string().contains("cut short"));

    // The first page's I has its centre in the top left corner.
    let error = Page::read("v115@vhBRAAAAA", Some(2)).unwrap_err();
    assert!(error.to_string().contains("outside the field"));
}

#[test]
fn memory_does_not_grow_with_the_pages() {
    let fumen = format!("v115@{}", format!("vh/{}", "AAA".repeat(64)).repeat(1000));
    let used = allocation_counter::measure(|| {
        assert_eq!(Page::read(&fumen, None).unwrap().count, 64_000);
    });
    assert!(used.bytes_max < 4 * fumen.len() as u64, "{used:?}");
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn a_written_game_reads_back_page_by_page(seed: u64, pieces in 0..200usize, garbage in 1..8u32) {
        let mut game = under_attack(&Game::new(config(|_| {}), seed).unwrap(), garbage);
        let mut fumen = FumenWriter::new(game.field()).unwrap();
        let mut fields = vec![game.field().to_string()];
        for _ in 0..pieces {
            game.step(&[Input::Place(Bot::choose(&game).unwrap())]);
            fumen.record(&game).unwrap();
            fields.push(game.field().to_string());
        }
        prop_assert_eq!(pages(&fumen.to_string()), fields);
    }
}
