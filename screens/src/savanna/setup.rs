//! Choosing what to run.

use super::{run::Run, saves, scene::looks, sidebar::portrait};
use crate::art::Backdrop;
use crate::shell::{Context, Screen};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, format, theme::*};
use anyhow::{Context as _, Result};
use eco_core::{Error, Scenario};
use persistence::decode_text;

/// In the data folder.
const FOLDER: &str = "scenarios";
/// What the scenario from the command line is listed as.
const LAUNCHED: &str = "as launched";
/// Low enough for five species, the duration and the seed to show in the smallest window.
const ROW: f32 = 38.0;

/// A built-in scenario by its name, or else the one under a key of the store.
fn read_scenario(source: &str, cx: &Context) -> Result<Scenario> {
    if let Some(scenario) = Scenario::builtin(source) {
        return Ok(scenario);
    }
    let read = || -> Result<Scenario> {
        let bytes = cx.store.read(source)?.context("the file is gone")?;
        Ok(Scenario::from_toml(&decode_text(&bytes, None)?)?)
    };
    read().with_context(|| cx.store.place(source))
}

/// One value that the user may type.
struct Field {
    label: String,
    /// The scenario's key, or `seed`.
    key: String,
    text: String,
    hint: &'static str,
}

pub struct Setup {
    /// Built-in names, then the keys of the user's files.
    sources: Vec<String>,
    source: String,
    launched: Option<Scenario>,
    scenario: Result<Scenario>,
    /// Each species' count, then the duration, then the seed.
    fields: Vec<Field>,
}

impl Setup {
    /// Starts from the command line's scenario, if there is one.
    pub fn new(cx: &mut Context, launched: Option<Scenario>) -> Self {
        let files = cx
            .report(cx.store.keys(FOLDER))
            .into_iter()
            .flatten()
            .filter(|key| key.to_lowercase().ends_with(".toml"));
        let names = launched
            .iter()
            .map(|_| LAUNCHED)
            .chain(Scenario::BUILTIN.iter().map(|&(name, _)| name));
        let sources: Vec<_> = names.map(String::from).chain(files).collect();
        let mut setup = Self {
            source: sources[0].clone(),
            sources,
            launched,
            scenario: Ok(Scenario::default()),
            fields: vec![],
        };
        setup.load(cx);
        setup
    }

    fn load(&mut self, cx: &Context) {
        self.scenario = match &self.launched {
            Some(scenario) if self.source == LAUNCHED => Ok(scenario.clone()),
            _ => read_scenario(&self.source, cx),
        };
        let seed = self.fields.pop().unwrap_or(Field {
            label: "Seed".into(),
            key: "seed".into(),
            text: String::new(),
            hint: "random",
        });
        self.fields.clear();
        if let Ok(scenario) = &self.scenario {
            self.fields.extend(scenario.species.iter().map(|(name, species)| Field {
                label: format::capitalised(name),
                key: format!("species.{name}.count"),
                text: species.count.to_string(),
                hint: "",
            }));
            let text = scenario.end.seconds.map_or_else(String::new, |seconds| seconds.to_string());
            self.fields.push(Field {
                label: "Duration in seconds".into(),
                key: "end.seconds".into(),
                text,
                hint: "no limit",
            });
        }
        self.fields.push(seed);
    }

    /// The scenario and seed as typed, or the key at fault and what is wrong with it.
    fn choices(&self) -> Result<(Scenario, Option<u64>), (String, String)> {
        let mut scenario =
            self.scenario.as_ref().map_err(|error| (String::new(), format!("{error:#}")))?.clone();
        let blame = |field: &Field, problem: String| (field.key.clone(), problem);
        let whole = |field: &Field| {
            format::parse_optional(&field.text, &field.label)
                .map_err(|error| blame(field, error.to_string()))
        };
        let [counts @ .., duration, seed] = &self.fields[..] else {
            unreachable!("`load` made both")
        };
        for (species, field) in scenario.species.values_mut().zip(counts) {
            species.count = whole(field)?.unwrap_or(0).try_into().unwrap_or(u32::MAX);
        }
        let seconds =
            Some(duration.text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose();
        scenario.end.seconds = seconds
            .map_err(|_| blame(duration, "The duration must be a number of seconds.".into()))?;
        scenario.check().map_err(|error| match &error {
            Error::Key { key, .. } => (key.clone(), error.to_string()),
            _ => (String::new(), error.to_string()),
        })?;
        Ok((scenario, whole(seed)?))
    }
}

impl Screen for Setup {
    fn title(&self) -> String {
        "Set up the savanna".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        Backdrop::Sunset.fill_window(ui);
        let Some(mut page) =
            ui.page(&self.title(), 580.0, 196.0 + (ROW + 5.0) * self.fields.len().max(6) as f32)
        else {
            return cx.back();
        };
        // Enter starts the run from any row.
        let entered = ui.focus_is_before(1 + self.fields.len()) && ui.entered();
        let name = |source: &String| {
            source
                .split_once('/')
                .map_or_else(|| format::capitalised(source), |(_, file)| file.into())
        };
        if ui.choice(page.row(42.0), "Scenario", &mut self.source, &self.sources, name) {
            self.load(cx);
        }
        let about =
            Scenario::builtin_toml(&self.source).and_then(|text| text.lines().next()).map_or(
                if self.source == LAUNCHED {
                    "From the command line."
                } else {
                    "Your own scenario."
                },
                |line| line.trim_start_matches(['#', ' ']),
            );
        ui.text(page.row(36.0).inset(12.0, 0.0), about, NOTE.color(TEXT.alpha(0.8)));

        let choices = self.choices();
        let (fault, problem) = choices.as_ref().err().cloned().unwrap_or_default();
        let looks = self.scenario.as_ref().map(looks).unwrap_or_default();
        let mut list = page.cut_top((self.fields.len() as f32 * (ROW + 5.0)).min(page.h - 100.0));
        list.w += Ui::SCROLL_BAR;
        ui.list(list, self.fields.len(), ROW, |ui, index, row| {
            let field = &mut self.fields[index];
            ui.field(row, &field.label, &mut field.text, field.hint);
            if let Some(&look) = looks.get(index) {
                portrait(ui, Rect::new(row.right() - 312.0, row.y - 4.0, 44.0, 44.0), look);
            }
            if field.key == fault {
                ui.border(row, RADIUS, 2.0, DANGER);
            }
        });
        let mut buttons = page.cut_bottom(44.0);
        let folder = format!("Scenario files in {} are listed too.", cx.store.place(FOLDER));
        let (text, style) = if problem.is_empty() { (folder, NOTE) } else { (problem, ERROR) };
        ui.text(page.inset(12.0, 2.0), text, style.centre());

        let load = buttons.cut_right(230.0);
        if (ui.button(Rect { w: buttons.w - 8.0, ..buttons }, "Start") || entered)
            && let Ok((scenario, seed)) = choices
        {
            cx.go = cx.report(Run::start(cx, scenario, seed));
        }
        if ui.button(load, "Load a saved world") {
            let table = saves::table(cx, Run::go);
            cx.open(table);
        }
    }
}
