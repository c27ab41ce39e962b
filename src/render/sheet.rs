//! A script's value that has been exported, or that does not fit the file.

use super::text::Text;
use super::words::{commas, counted};
use crate::message::{SheetPicture, UnfitValue};
use crate::script::{Sheet, SheetCell};
use crate::store::export::Labels;
use crate::text::printable;

/// How many values a picture's description names.
const DESCRIBED: usize = 12;
/// The characters of a script's own words that fit along an axis.
const LONGEST_LABEL: usize = 50;

pub(super) fn unfit(why: UnfitValue) -> Text {
    let needs = match why {
        UnfitValue::NoRows => {
            "The script must end with an array or a map that holds something; what it says is not saved"
        }
        UnfitValue::BFile => {
            "A b-file needs an array of integers, or pairs of integers whose first numbers count up by 1; a CSV file takes any rows"
        }
        UnfitValue::Picture => {
            "A picture needs an array of numbers, pairs of numbers, or rows of whole numbers from 0 with no headings; a CSV file takes any rows"
        }
    };
    text!("Nothing was saved. {needs}.")
}

fn label(text: &str) -> String {
    printable(text).chars().take(LONGEST_LABEL).collect()
}

fn number(cell: &SheetCell) -> String {
    match cell {
        SheetCell::Decimal(number) => number.to_string(),
        _ => cell.integer().map_or("nothing".into(), |number| number.to_string()),
    }
}

pub(super) fn labels(name: &str, sheet: &Sheet, picture: SheetPicture) -> Labels {
    let (title, rows) = (format!("The value of {}", label(name)), sheet.rows());
    match picture {
        SheetPicture::Plot => {
            let heading = |at, usual| label(sheet.headings.get(at).map_or(usual, String::as_str));
            let (across, up) = (heading(0, "First number"), heading(1, "Second number"));
            let point = |row: &[SheetCell]| format!("{} at {}", number(&row[1]), number(&row[0]));
            let description = format!(
                "A dot plot of {up} against {across}, for {}. They begin {}.",
                counted(rows.len(), "row"),
                commas(rows.take(DESCRIBED).map(point)),
            );
            Labels { title, description, across, key: "", up }
        }
        SheetPicture::Map => {
            let description = format!(
                "A map of {} and {}, from 0 and 0 at the top left. A dark cell is 0, and the \
                 others deepen from white to orange as they grow. The first row begins {}.",
                counted(rows.len(), "row"),
                counted(sheet.width(), "column"),
                commas(rows.take(1).flatten().take(DESCRIBED).map(number)),
            );
            let key = "Dark cells are 0. Deeper orange is a larger value.";
            Labels { title, description, across: "Column".into(), key, up: "Row".into() }
        }
    }
}
