//! `run FILE to OUT`: a script's value as a table, a plot, a map or a b-file.

use crate::app::App;
use crate::game::Nimber;
use crate::message::{Pictured, Refusal, SheetPicture, UnfitValue};
use crate::script::{Sheet, SheetCell};
use crate::store::export::{
    CsvTable, ExportFile, ExportFormat, Exported, Plot, PlotAxis, draw_map, kept_as_text,
};

/// A plot with decimals counts in units so small that its largest number has this many digits.
const DIGITS: f64 = 15.0;

pub fn export(app: &App, name: &str, sheet: &Sheet, file: ExportFile) -> Result<Exported, Refusal> {
    let labels = |picture| (app.plot_labels)(Pictured::Sheet { name, sheet, picture });
    let body = match file.format {
        ExportFormat::Csv => return write_table(sheet, file, as_csv),
        ExportFormat::BFile => {
            let is_whole = |row: &[SheetCell]| row[1].integer().is_some();
            if !(sheet.width() == 2 && sheet.counts_up(0) && sheet.rows().all(is_whole)) {
                return Err(UnfitValue::BFile.into());
            }
            return write_table(sheet, file, |cell| cell.integer().unwrap_or(0).to_string());
        }
        ExportFormat::Svg if sheet.width() == 2 => {
            plot(sheet).ok_or(UnfitValue::Picture)?.draw(&labels(SheetPicture::Plot))
        }
        ExportFormat::Svg => {
            let rows = grid(sheet).ok_or(UnfitValue::Picture)?;
            draw_map(&rows, [0, 0], &labels(SheetPicture::Map))
        }
    };
    Ok(file.write_picture(&body)?)
}

fn as_csv(cell: &SheetCell) -> String {
    match cell {
        SheetCell::Empty => String::new(),
        SheetCell::Truth(truth) => truth.to_string(),
        SheetCell::Integer(number) => number.to_string(),
        SheetCell::Decimal(number) => format!("{number:?}"),
        SheetCell::Text(text) => kept_as_text(text),
    }
}

fn write_table(
    sheet: &Sheet,
    file: ExportFile,
    written: fn(&SheetCell) -> String,
) -> Result<Exported, Refusal> {
    let mut table = CsvTable::new(file, sheet.headings.iter().map(|text| kept_as_text(text)))?;
    sheet.rows().try_for_each(|row| table.row(row.iter().map(written)))?;
    Ok(table.finish()?)
}

/// The decimal places that a column is plotted with, unless it is too large or too small to plot.
fn decimal_places(sheet: &Sheet, column: usize) -> Option<u32> {
    let (mut largest, mut has_decimals) = (0.0_f64, false);
    for cell in sheet.rows().map(|row| &row[column]) {
        let size = match *cell {
            SheetCell::Decimal(number) => number.abs(),
            _ => cell.integer().unwrap_or(0).unsigned_abs() as f64,
        };
        has_decimals |= matches!(cell, SheetCell::Decimal(_));
        largest = largest.max(size);
    }
    let places = if has_decimals && largest > 0.0 { DIGITS - largest.log10() } else { 0.0 };
    (largest < 1e19 && places <= 36.0).then_some(places.max(0.0) as u32)
}

/// A dot for each row of two numbers. A row with an empty cell has none.
fn plot(sheet: &Sheet) -> Option<Plot> {
    let places = [decimal_places(sheet, 0)?, decimal_places(sheet, 1)?];
    let units = |row: &[SheetCell], column: usize| {
        let unit = 10_i128.pow(places[column]);
        match row[column] {
            SheetCell::Decimal(number) => Some((number * unit as f64).round() as i128),
            ref cell => Some(i128::from(cell.integer()?) * unit),
        }
    };
    let has_text = sheet.rows().flatten().any(|cell| matches!(cell, SheetCell::Text(_)));
    let points = sheet.rows().filter_map(|row| Some([units(row, 0)?, units(row, 1)?]));
    let axis = |column: usize| {
        let numbers = points.clone().map(|point| point[column]);
        Some(PlotAxis::new(numbers.clone().min()?, numbers.max()?, places[column]))
    };
    let mut plot = Plot::new(axis(0).filter(|_| !has_text)?, axis(1)?.with_zero());
    points.for_each(|[across, up]| plot.add(across, up));
    Some(plot)
}

/// Named columns are of different things, which one scale of colour would not suit.
fn grid(sheet: &Sheet) -> Option<Vec<Vec<Option<Nimber>>>> {
    let value = |cell: &SheetCell| match cell {
        SheetCell::Empty => Some(None),
        _ => Some(Some(Nimber(cell.integer()?.try_into().ok()?))),
    };
    let rows = sheet.rows().map(|row| row.iter().map(value).collect());
    sheet.headings.is_empty().then(|| rows.collect())?
}
