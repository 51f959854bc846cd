//! The first screen.

use crate::art::{self, Backdrop, BlockStyle, Kind, Look, Pose};
use crate::shell::{Context, Screen};
use crate::toolkit::paint::{Color, Pen, Rect};
use crate::toolkit::ui::{Ui, theme::*};
use crate::{replays, savanna, tetris};

pub struct Start;

impl Screen for Start {
    fn title(&self) -> String {
        "Start".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let screen = ui.bounds();
        Backdrop::Sunset.fill_window(ui);
        let mut page = screen.inset(24.0, 0.0).centred(840.0, 440.0).moved(0.0, -0.1 * screen.h);
        let mut name = page.cut_top(76.0).centred(374.0, 76.0);
        ui.art(name.cut_left(74.0).centred(56.0, 56.0), "emblem", art::emblem);
        ui.text(name.moved(0.0, -4.0), "sameseed", TITLE.size(56.0));
        let motto = "The same seed and the same moves give the same game, on any machine.";
        ui.text(page.cut_top(28.0), motto, BODY.color(TEXT.alpha(0.85)).centre());
        page.cut_top(28.0);

        let [left, middle, right] = page.cut_top(250.0).columns(18.0);
        let about = "Watch hunters and their prey\nrise, fall and evolve.";
        if card(ui, left, "Savanna", about, meadow) {
            let setup = savanna::Setup::new(cx);
            cx.open(setup);
        }
        let about = "Play alone, against a friend\nor against the computer.";
        if card(ui, middle, "Tetris", about, stack) {
            let menu = tetris::Menu::new(cx);
            cx.open(menu);
        }
        let about = "See a recorded game again,\ntick for tick.";
        if card(ui, right, "Replays", about, reel) {
            let table = replays::table(cx);
            cx.open(table);
        }
        let [fill, quit] = page.cut_bottom(38.0).centred(300.0, 38.0).columns(12.0);
        for button in [fill, quit] {
            ui.fill(button, RADIUS, GLASS);
        }
        if ui.button(fill, if cx.is_fullscreen { "In a window" } else { "Full screen" }) {
            cx.fill_screen(!cx.is_fullscreen);
        }
        if ui.button(quit, "Quit") {
            cx.back();
        }
    }
}

fn card(ui: &mut Ui, area: Rect, title: &str, about: &str, picture: fn(&mut Pen, Rect)) -> bool {
    ui.fill(area, RADIUS, GLASS);
    let chosen = ui.tile(area);
    let mut area = area.inset(12.0, 12.0);
    ui.art(area.cut_top(140.0), ("card", title), |pen| {
        picture(pen, Rect::new(0.0, 0.0, pen.width(), 100.0))
    });
    area.cut_top(10.0);
    ui.text(area.cut_top(32.0), title, TITLE.size(22.0).centre());
    ui.text(area, about, NOTE.color(TEXT.alpha(0.75)).centre());
    chosen
}

fn meadow(pen: &mut Pen, sheet: Rect) {
    let herd = [
        (Kind::Deer, 0.47, 33.0, 0.45),
        (Kind::Zebra, 0.78, 60.0, 0.72),
        (Kind::Lion, 0.27, 69.0, 0.78),
    ];
    for (kind, across, y, size) in herd {
        pen.placed((sheet.w * across, y), 0.0, (size, size), |pen| {
            Look::of(kind).figure(pen, Pose::Stride(0));
            pen.behind(|pen| pen.oval((-4.0, 29.0), 33.0, 5.0, Color::BLACK.alpha(0.18)));
        });
    }
    pen.behind(|pen| {
        pen.gradient(sheet, 5.0, &[0x8fd0ea, 0xfdeab8, 0xb6b955, 0x6f9a3c].map(Color::rgb))
    });
}

fn stack(pen: &mut Pen, sheet: Rect) {
    pen.gradient(sheet, 5.0, &[0x101a3c, 0x24406e].map(Color::rgb));
    BlockStyle::Glossy.draw_rows(
        pen,
        14.5,
        "....TTT../.....T.../I......../IOO....LL/IOOZZ.SSL/IJJJZZ.SS",
    );
}

fn reel(pen: &mut Pen, sheet: Rect) {
    pen.gradient(sheet, 5.0, &[0x3b2560, 0x1d1738].map(Color::rgb));
    for (kind, lag, height) in [(Kind::Deer, 0.0, 20.0), (Kind::Lion, 1.4, 12.0)] {
        let mut wave = Vec::new();
        for i in 0..=30 {
            let x = 12.0 + (sheet.w - 24.0) * i as f32 / 30.0;
            let y = 64.0 - height * (1.3 + (i as f32 / 2.4 - lag).sin());
            wave.push((x, y));
        }
        pen.curve(&wave, 1.8, Look::of(kind).color.alpha(0.8));
    }
    let (x, knob) = (sheet.w / 2.0, (sheet.w * 0.62, 84.0));
    pen.disc((x, 42.0), 21.0, TEXT);
    pen.polygon(&[(x - 6.0, 31.0), (x + 12.0, 42.0), (x - 6.0, 53.0)], Color::rgb(0x2c1e4c));
    pen.line(&[(12.0, 84.0), (sheet.w - 12.0, 84.0)], 3.5, HOVERED);
    pen.line(&[(12.0, 84.0), knob], 3.5, ACCENT);
    pen.disc(knob, 4.5, TEXT);
}
