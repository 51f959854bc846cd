//! The animals as a snapshot stores them: a column for each field, in order of id.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::body::{Body, Gene, Life, Throttle};
use crate::geometry::Heading;
use crate::strips::{Place, Strips};
use crate::{Activity, Error};

/// A world's animals, ready to be read out as columns. It serialises as [`Columns`] does.
pub(super) struct Rows<'a> {
    strips: &'a Strips,
    places: Vec<Place>,
}

impl<'a> Rows<'a> {
    pub fn of(strips: &'a Strips) -> Self {
        Self { strips, places: strips.places_by_id() }
    }

    pub fn bodies(&self) -> impl Iterator<Item = Body> {
        self.places.iter().map(|&place| self.strips.body(place))
    }
}

/// Declares the columns, each with how it is read from a body.
macro_rules! columns {
    ($body:ident; $($column:ident: $type:ty = $value:expr,)+) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename = "Animals")]
        pub(super) struct Columns {
            $(pub $column: Vec<$type>,)+
        }

        impl Columns {
            pub fn collect(rows: &Rows) -> Self {
                let mut columns = Self { $($column: Vec::with_capacity(rows.places.len()),)+ };
                for $body in rows.bodies() {
                    $(columns.$column.push($value);)+
                }
                columns
            }

            pub fn is_rectangular(&self) -> bool {
                [$(self.$column.len(),)+].iter().all(|&len| len == self.id.len())
            }
        }

        impl Serialize for Rows<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let count = [$(stringify!($column),)+].len();
                let mut fields = serializer.serialize_struct("Animals", count)?;
                // Gathering a column first lets its scattered reads overlap. Each is freed before the next.
                $({
                    let column: Vec<$type> = self.bodies().map(|$body| $value).collect();
                    fields.serialize_field(stringify!($column), &column)?;
                })+
                fields.end()
            }
        }
    };
}

columns! {
    body;
    id: u64 = body.id,
    species: u8 = body.tag.species() as u8,
    x: i32 = body.x,
    y: i32 = body.y,
    heading_x: i16 = body.heading.parts().0 as i16,
    heading_y: i16 = body.heading.parts().1 as i16,
    born: i64 = body.life.born,
    ready_at: u64 = body.life.ready_at,
    energy: i32 = body.life.energy,
    water: i32 = body.life.water,
    captures: u32 = body.life.captures,
    speed_gene: u16 = body.life.speed_gene.0,
    sight_gene: u16 = body.life.sight_gene.0,
    activity: u8 = body.life.activity as u8,
}

impl Columns {
    pub fn heading(&self, row: usize) -> Heading {
        Heading::from_parts(self.heading_x[row].into(), self.heading_y[row].into())
    }

    pub fn life(&self, row: usize) -> Result<Life, Error> {
        let activity = Activity::ALL.get(usize::from(self.activity[row]));
        Ok(Life {
            born: self.born[row],
            ready_at: self.ready_at[row],
            energy: self.energy[row],
            water: self.water[row],
            captures: self.captures[row],
            speed_gene: Gene(self.speed_gene[row]),
            sight_gene: Gene(self.sight_gene[row]),
            marks_row: 0,
            throttle: Throttle::UNSET,
            activity: *activity.ok_or(Error::Impossible("an animal has an unknown activity"))?,
            fate: None,
        })
    }
}
