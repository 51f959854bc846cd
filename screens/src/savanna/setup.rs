//! Choosing what to run.

use super::{form::Form, run::Run, saves, scene::looks, sidebar::portrait};
use crate::art::Backdrop;
use crate::shell::{Context, Screen};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, format, theme::*};
use anyhow::{Context as _, Result};
use eco_core::Scenario;
use persistence::decode_text;

/// In the data folder.
const FOLDER: &str = "scenarios";
/// What the scenario from the command line is listed as.
const LAUNCHED: &str = "as launched";
/// Low enough for five species, the duration and the seed to show in the smallest window.
const ROW: f32 = 38.0;

/// The launched scenario, a built-in one by its name, or else the one under a key of the store.
fn read_scenario(source: &str, launched: Option<&Scenario>, cx: &Context) -> Result<Scenario> {
    if source == LAUNCHED
        && let Some(scenario) = launched
    {
        return Ok(scenario.clone());
    }
    if let Some(scenario) = Scenario::builtin(source) {
        return Ok(scenario);
    }
    let read = || -> Result<Scenario> {
        let bytes = cx.store.read(source)?.context("the file is gone")?;
        Ok(Scenario::from_toml(&decode_text(&bytes, None)?)?)
    };
    read().with_context(|| cx.store.place(source))
}

pub struct Setup {
    /// Built-in names, then the keys of the user's files.
    sources: Vec<String>,
    source: String,
    launched: Option<Scenario>,
    form: Form,
}

impl Setup {
    /// Starts from the command line's scenario, if there is one.
    pub fn new(cx: &mut Context, launched: Option<Scenario>) -> Self {
        let mut sources = Vec::new();
        if launched.is_some() {
            sources.push(LAUNCHED.to_owned());
        }
        sources.extend(Scenario::BUILTIN.iter().map(|&(name, _)| name.to_owned()));
        let files = cx.report(cx.store.keys(FOLDER)).unwrap_or_default();
        sources.extend(files.into_iter().filter(|key| key.to_lowercase().ends_with(".toml")));

        let source = sources[0].clone();
        let form = Form::new(read_scenario(&source, launched.as_ref(), cx));
        Self { sources, source, launched, form }
    }

    /// One line on the chosen scenario. A built-in one has it as its first comment.
    fn about(&self) -> &'static str {
        match Scenario::builtin_toml(&self.source) {
            Some(text) => text.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']),
            None if self.source == LAUNCHED => "From the command line.",
            None => "Your own scenario.",
        }
    }

    /// The fields, with a red border round the one whose key is `at_fault`.
    fn fields(&mut self, ui: &mut Ui, area: Rect, at_fault: Option<&str>) {
        let looks = self.form.scenario.as_ref().map(looks).unwrap_or_default();
        ui.list(area, self.form.fields.len(), ROW, |ui, index, row| {
            let field = &mut self.form.fields[index];
            ui.field(row, &field.label, &mut field.text, field.hint);
            if let Some(&look) = looks.get(index) {
                portrait(ui, Rect::new(row.right() - 312.0, row.y - 4.0, 44.0, 44.0), look);
            }
            if at_fault == Some(&field.key) {
                ui.border(row, RADIUS, 2.0, DANGER);
            }
        });
    }
}

impl Screen for Setup {
    fn title(&self) -> String {
        "Set up the savanna".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        Backdrop::Sunset.fill_window(ui);
        let height = 196.0 + (ROW + 5.0) * self.form.fields.len().max(6) as f32;
        let Some(mut page) = ui.page(&self.title(), 580.0, height) else { return cx.back() };
        // Enter starts the run from any row.
        let entered = ui.focus_is_before(1 + self.form.fields.len()) && ui.entered();
        if ui.choice(page.row(42.0), "Scenario", &mut self.source, &self.sources, listed_as) {
            self.form.change_scenario(read_scenario(&self.source, self.launched.as_ref(), cx));
        }
        ui.text(page.row(36.0).inset(12.0, 0.0), self.about(), NOTE.color(TEXT.alpha(0.8)));

        let choices = self.form.choices();
        let mut list =
            page.cut_top((self.form.fields.len() as f32 * (ROW + 5.0)).min(page.h - 100.0));
        list.w += Ui::SCROLL_BAR;
        self.fields(ui, list, choices.as_ref().err().map(|fault| fault.key.as_str()));

        let mut buttons = page.cut_bottom(44.0);
        let (text, style) = match &choices {
            Ok(_) => {
                (&format!("Scenario files in {} are listed too.", cx.store.place(FOLDER)), NOTE)
            }
            Err(fault) => (&fault.problem, ERROR),
        };
        ui.text(page.inset(12.0, 2.0), text, style.centre());

        let load = buttons.cut_right(230.0);
        let start = ui.button(Rect { w: buttons.w - 8.0, ..buttons }, "Start");
        if (start || entered)
            && let Ok((scenario, seed)) = choices
        {
            cx.go = cx.report(Run::start(cx, scenario, seed));
        }
        if ui.button(load, "Load a saved world") {
            let table = saves::table(cx);
            cx.open(table);
        }
    }
}

/// A file is listed without its folder.
fn listed_as(source: String) -> String {
    match source.split_once('/') {
        Some((_, file)) => file.into(),
        None => format::capitalised(source),
    }
}
