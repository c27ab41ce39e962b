//! A script's value as rows and columns, whole, for an export.

use std::collections::BTreeSet;

use rhai::{Array, Dynamic, ImmutableString, Map};

use super::error::RhaiResult;
use super::{guard, output};

/// A rising column with one of these names numbers the rows.
const COUNTERS: &[&str] = &["n", "heap", "index"];
/// These may name a value too, so they only decide between columns that rise alike.
const LIKELY_COUNTERS: &[&str] = &["pile", "size", "i", "k", "m", "x"];

#[derive(Clone, Debug)]
pub enum SheetCell {
    Empty,
    Truth(bool),
    Integer(i64),
    /// Finite.
    Decimal(f64),
    Text(ImmutableString),
}

impl SheetCell {
    fn of(value: &Dynamic) -> RhaiResult<Self> {
        Ok(if value.is_unit() {
            Self::Empty
        } else if let Ok(number) = value.as_int() {
            Self::Integer(number)
        } else if let Ok(truth) = value.as_bool() {
            Self::Truth(truth)
        } else if let Some(number) = value.as_float().ok().filter(|number| number.is_finite()) {
            Self::Decimal(number)
        } else if let Ok(text) = value.as_immutable_string_ref() {
            Self::Text(text.clone())
        } else {
            guard::check()?;
            Self::Text(output::line(value).into())
        })
    }

    /// True counts as 1, and false as 0.
    pub fn integer(&self) -> Option<i64> {
        match *self {
            Self::Integer(number) => Some(number),
            Self::Truth(truth) => Some(truth.into()),
            Self::Empty | Self::Decimal(_) | Self::Text(_) => None,
        }
    }

    fn text(&self) -> Option<String> {
        if let Self::Text(text) = self { Some(text.to_string()) } else { None }
    }
}

/// It has at least one row and one column.
pub struct Sheet {
    /// Empty if the columns have no names.
    pub headings: Vec<String>,
    width: usize,
    cells: Vec<SheetCell>,
}

impl Sheet {
    /// `None` if the value is no array or map, or holds nothing.
    pub(super) fn of(value: Dynamic) -> RhaiResult<Option<Self>> {
        let sheet = match value.flatten().try_cast_result::<Array>() {
            Ok(rows) if rows.iter().all(Dynamic::is_array) => Self::of_rows(&rows)?,
            Ok(rows) if rows.iter().all(Dynamic::is_map) => Self::of_records(&rows)?,
            Ok(values) => Self::of_values(&values)?,
            Err(other) => match other.try_cast::<Map>() {
                Some(columns) if columns.values().all(Dynamic::is_array) => {
                    Self::of_columns(&columns)?
                }
                Some(entries) => Self::of_entries(&entries)?,
                None => return Ok(None),
            },
        };
        Ok(Some(sheet).filter(|sheet| !sheet.cells.is_empty()))
    }

    fn new(
        headings: Vec<String>,
        [height, width]: [usize; 2],
        cell: &dyn Fn(usize, usize) -> RhaiResult<SheetCell>,
    ) -> RhaiResult<Self> {
        let count = height.saturating_mul(width);
        guard::reserve((count as u64).saturating_mul(size_of::<SheetCell>() as u64))?;
        let mut cells = Vec::with_capacity(count);
        for index in 0..count {
            cells.push(cell(index / width, index % width)?);
        }
        Ok(Self { headings, width, cells })
    }

    fn of_values(values: &Array) -> RhaiResult<Self> {
        Self::new(
            vec!["n".into(), "value".into()],
            [values.len(), 2],
            &|row, column| match column {
                0 => Ok(SheetCell::Integer(row as i64)),
                _ => SheetCell::of(&values[row]),
            },
        )
    }

    /// A first row of text alone is the headings.
    fn of_rows(rows: &Array) -> RhaiResult<Self> {
        let size = [rows.len(), longest(rows.iter())];
        let mut sheet = Self::new(Vec::new(), size, &|row, column| item(&rows[row], column))?;
        let first = sheet.cells[..sheet.width].iter().map(SheetCell::text).collect::<Option<_>>();
        if let Some(headings) = first.filter(|_| rows.len() > 1) {
            sheet.headings = headings;
            sheet.cells.drain(..sheet.width);
        }
        Ok(sheet)
    }

    fn of_records(records: &Array) -> RhaiResult<Self> {
        let mut names = BTreeSet::new();
        for record in records.iter().filter_map(|record| record.as_map_ref().ok()) {
            names.extend(record.keys().cloned());
        }
        let names = Vec::from_iter(names);
        let cell = |row: usize, column: usize| {
            let record = records[row].as_map_ref().ok();
            let field = record.as_ref().and_then(|record| record.get(&names[column]));
            field.map_or(Ok(SheetCell::Empty), SheetCell::of)
        };
        let headings = names.iter().map(ToString::to_string).collect();
        Ok(Self::new(headings, [records.len(), names.len()], &cell)?.with_counter_first())
    }

    fn of_columns(named: &Map) -> RhaiResult<Self> {
        let columns: Vec<_> = named.values().collect();
        let headings = named.keys().map(ToString::to_string).collect();
        let size = [longest(named.values()), columns.len()];
        Ok(Self::new(headings, size, &|row, column| item(columns[column], row))?
            .with_counter_first())
    }

    /// A map's keys are always text, so those that are integers are made so again, in their order.
    fn of_entries(map: &Map) -> RhaiResult<Self> {
        let integer = |key: &str| key.parse().ok().filter(|number: &i64| number.to_string() == key);
        let entries = map.iter().map(|(key, value)| (integer(key), key.as_str(), value));
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|&(number, ..)| number);
        let cell = |row: usize, column: usize| match (column, entries[row]) {
            (0, (Some(number), ..)) => Ok(SheetCell::Integer(number)),
            (0, (None, key, _)) => Ok(SheetCell::Text(key.into())),
            (_, (.., value)) => SheetCell::of(value),
        };
        Self::new(vec!["key".into(), "value".into()], [entries.len(), 2], &cell)
    }

    /// A map keeps its fields in dictionary order, whichever the script wrote first.
    fn with_counter_first(mut self) -> Self {
        let rank = |&column: &usize| {
            let heading = &self.headings[column];
            let place = |names: &[&str]| {
                names.iter().take_while(|name| !name.eq_ignore_ascii_case(heading)).count()
            };
            (place(COUNTERS), !self.counts_up(column), place(LIKELY_COUNTERS))
        };
        let counter = (0..self.width).filter(|&column| self.rises(column)).min_by_key(rank);
        if let Some(column) = counter {
            self.headings[..=column].rotate_right(1);
            self.cells.chunks_mut(self.width).for_each(|row| row[..=column].rotate_right(1));
        }
        self
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[SheetCell]> + Clone {
        self.cells.chunks(self.width)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Is the column all integers, with such a step from each to the next?
    fn has_steps(&self, column: usize, fits: fn(i64, i64) -> bool) -> bool {
        let numbers = self.rows().map(|row| row[column].integer());
        let mut pairs = numbers.clone().flatten().zip(numbers.clone().flatten().skip(1));
        numbers.clone().all(|number| number.is_some()) && pairs.all(|(a, b)| fits(a, b))
    }

    pub fn counts_up(&self, column: usize) -> bool {
        self.has_steps(column, |a, b| a.checked_add(1) == Some(b))
    }

    fn rises(&self, column: usize) -> bool {
        self.has_steps(column, |a, b| a < b)
    }
}

fn longest<'a>(arrays: impl Iterator<Item = &'a Dynamic>) -> usize {
    arrays.filter_map(|array| Some(array.as_array_ref().ok()?.len())).max().unwrap_or(0)
}

fn item(array: &Dynamic, index: usize) -> RhaiResult<SheetCell> {
    let array = array.as_array_ref().ok();
    array.as_ref().and_then(|array| array.get(index)).map_or(Ok(SheetCell::Empty), SheetCell::of)
}
