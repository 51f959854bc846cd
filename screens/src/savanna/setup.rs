//! Choosing what to run.

use super::{form::Form, names, run::Run, saves, scene::looks, sidebar::portrait};
use crate::art::Backdrop;
use crate::shell::{Context, Screen};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, format, theme::*};
use anyhow::{Context as _, Result};
use eco_core::Scenario;
use persistence::decode_text;

/// In the data folder.
const FOLDER: &str = "scenarios";
/// Low enough for five species and the three other fields to show in the smallest window.
const ROW: f32 = 34.0;

/// Where a scenario comes from.
#[derive(Clone, PartialEq)]
enum Source {
    Builtin(&'static str),
    /// The user's own, under this key of the store.
    Stored(String),
    /// That of a run which no other source leads to, and its name.
    Run(Box<Scenario>, String),
}

impl Source {
    fn read(&self, cx: &Context) -> Result<Scenario> {
        match self {
            Self::Builtin(name) => Scenario::builtin(name).context("no such scenario is built in"),
            Self::Run(scenario, _) => Ok(*scenario.clone()),
            Self::Stored(key) => {
                let read = || -> Result<Scenario> {
                    let bytes = cx.store.read(key)?.context("it is gone")?;
                    Ok(Scenario::from_toml(&decode_text(&bytes, None)?)?)
                };
                read().with_context(|| cx.store.place(key))
            }
        }
    }

    /// What its worlds are called.
    fn name(&self) -> String {
        match self {
            Self::Builtin(name) => format::capitalised(name),
            Self::Stored(key) => {
                format::capitalised(&key[FOLDER.len() + 1..key.len() - ".toml".len()])
            }
            Self::Run(_, name) => name.clone(),
        }
    }

    fn listed_as(self) -> String {
        match self {
            Self::Run(_, name) => format!("{name}, as last run"),
            other => other.name(),
        }
    }

    /// One line on it. A built-in one has that as its first comment.
    fn about(&self) -> &'static str {
        match self {
            Self::Builtin(name) => {
                let first = Scenario::builtin_toml(name).and_then(|text| text.lines().next());
                first.unwrap_or_default().trim_start_matches(['#', ' '])
            }
            Self::Stored(_) => "Your own scenario.",
            Self::Run(..) => "With all the settings that the last run started from.",
        }
    }
}

pub struct Setup {
    sources: Vec<Source>,
    source: Source,
    form: Form,
}

impl Setup {
    pub fn new(cx: &mut Context) -> Self {
        let mut sources: Vec<_> = names::offered().map(Source::Builtin).collect();
        for key in cx.report(cx.store.keys(FOLDER)).unwrap_or_default() {
            if key.to_ascii_lowercase().ends_with(".toml") {
                sources.push(Source::Stored(key));
            }
        }
        let source = sources[0].clone();
        Self { form: Form::new(source.read(cx)), sources, source }
    }

    /// Filled in as for a run that started from `scenario` and was called `name`.
    pub fn again(cx: &mut Context, scenario: &Scenario, name: &str) -> Self {
        let Self { mut sources, .. } = Self::new(cx);
        for source in sources.clone() {
            if let Ok(base) = source.read(cx)
                && let Some(form) = Form::leading_to(base, scenario)
            {
                return Self { sources, source, form };
            }
        }
        let source = Source::Run(Box::new(scenario.clone()), name.into());
        sources.insert(0, source.clone());
        Self { sources, source, form: Form::new(Ok(scenario.clone())) }
    }

    /// The fields, with a red border round the one whose label is `at_fault`.
    fn fields(&mut self, ui: &mut Ui, area: Rect, at_fault: Option<&str>) {
        let looks = self.form.scenario.as_ref().map(looks).unwrap_or_default();
        ui.list(area, self.form.fields.len(), ROW, |ui, index, row| {
            let field = &mut self.form.fields[index];
            ui.field(row, &field.label, &mut field.text, &field.hint);
            if let Some(&look) = looks.get(index) {
                portrait(ui, Rect::new(row.right() - 312.0, row.y - 4.0, 40.0, 40.0), look);
            }
            if at_fault == Some(&field.label) {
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
        let height = 196.0 + (ROW + 5.0) * self.form.fields.len().max(7) as f32;
        let mut page = cx.page(ui, &self.title(), 580.0, height);
        // Enter starts the run from any row.
        let entered = ui.focus_is_before(1 + self.form.fields.len()) && ui.entered();
        if ui.choice(page.row(42.0), "Scenario", &mut self.source, &self.sources, Source::listed_as)
        {
            self.form.change_scenario(self.source.read(cx));
        }
        ui.text(page.row(36.0).inset(12.0, 0.0), self.source.about(), NOTE.color(TEXT.alpha(0.8)));

        let fault = self.form.review();
        let mut list =
            page.cut_top((self.form.fields.len() as f32 * (ROW + 5.0)).min(page.h - 90.0));
        list.w += Ui::SCROLL_BAR;
        self.fields(ui, list, fault.as_ref().map(|fault| fault.label.as_str()));

        let mut buttons = page.cut_bottom(44.0);
        let (text, style) = match &fault {
            None => ("The world grows with the counts, unless you give it a size.", NOTE),
            Some(fault) => (fault.problem.as_str(), ERROR),
        };
        ui.text(page.inset(12.0, 2.0), text, style.centre());

        let load = buttons.cut_right(230.0);
        let start = ui.button(Rect { w: buttons.w - 8.0, ..buttons }, "Start");
        if (start || entered)
            && let Ok((scenario, seed)) = self.form.choices()
        {
            cx.go = cx.report(Run::start(cx, scenario, seed, self.source.name()));
        }
        if ui.button(load, "Load a saved world") {
            let table = saves::table(cx);
            cx.open(table);
        }
    }
}
