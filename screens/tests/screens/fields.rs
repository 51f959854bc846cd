//! Text fields edit and paste as in any program.

use crate::driver::User;
use crate::host::CLIPBOARD;
use screens::Event::{MouseDown, MouseMove, MouseUp};
use screens::Key::*;

/// With `text` typed into the set-up screen's last field.
fn typing(text: &str) -> User {
    let mut user = User::opens("");
    user.clicks("Savanna").clicks("Seed").types(text);
    user
}

/// The field's text, by way of the clipboard.
fn text(user: &mut User) -> String {
    CLIPBOARD.take();
    user.chords(&[LeftCtrl], A).chords(&[LeftCtrl], C);
    CLIPBOARD.take()
}

#[test]
fn the_caret_moves_by_characters_and_words_and_to_either_end() {
    let mut user = typing("one two");
    user.taps(&[Left, Left]).types("-").taps(&[Home, Delete]).types("O").taps(&[End, Backspace]);
    assert_eq!(text(&mut user), "One t-w");
    user.taps(&[Left]).chords(&[LeftCtrl], Right).types("!");
    assert_eq!(text(user.taps(&[End]).chords(&[LeftCtrl], Backspace)), "One! t-");
}

#[test]
fn a_selection_is_cut_pasted_and_typed_over_and_each_edit_is_undone() {
    let mut user = typing("abcd");
    user.chords(&[LeftShift], Left).chords(&[RightShift], Left).chords(&[LeftCtrl], X);
    user.taps(&[Home]).chords(&[LeftSuper], V);
    assert_eq!(text(&mut user), "cdab");
    assert_eq!(text(user.types("xyz")), "xyz");
    for earlier in ["cdab", "ab", "abcd", ""] {
        assert_eq!(text(user.chords(&[LeftCtrl], Z)), earlier);
    }
}

#[test]
fn any_script_is_pasted_as_one_line_and_deleted_a_whole_character_at_a_time() {
    let mut user = typing("old");
    CLIPBOARD.set(" 玩家\r\n一e\u{301}\r\n".into());
    user.chords(&[LeftCtrl], A).chords(&[LeftCtrl], V).sees("玩家 一e\u{301}");
    assert_eq!(text(user.taps(&[Backspace])), "玩家 一");
}

#[test]
fn a_huge_paste_is_cut_short() {
    let mut user = typing("");
    CLIPBOARD.set("7".repeat(1 << 20));
    assert_eq!(text(user.chords(&[LeftShift], Insert).sees("777")).len(), 400);
}

#[test]
fn the_characters_that_a_mac_sends_for_its_arrows_are_not_text() {
    let mut user = typing("12");
    user.chords(&[LeftCtrl], A).types("\u{f700}\u{f701}\u{f702}\u{f703}\u{8}\r");
    assert_eq!(text(&mut user), "12");
}

#[test]
fn a_click_places_the_caret_and_a_drag_selects() {
    let mut user = typing("00000000");
    let (_, y) = user.finds("00000000");
    let left = user.finds("Seed").0 + 290.0;
    let start = (0..60).map(|step| left + step as f32).find(|&x| {
        user.clicks_at((x, y)).types("1");
        let text = text(&mut user);
        user.types("00000000");
        text == "100000000"
    });
    let start = start.expect("a click left of the text puts the caret before it");
    user.does(&[MouseMove(start, y), MouseDown, MouseMove(start + 200.0, y), MouseUp]).types("5");
    assert_eq!(text(&mut user), "5");
}
