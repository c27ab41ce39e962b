//! A tour or a drill that is under way.

use super::course::Course;
use super::drill::DrillQuestion;
use super::rounds::Drill;
use super::tour::Tour;

#[derive(Clone)]
pub enum Lesson {
    Tour(Tour),
    Drill(Drill, DrillQuestion),
}

impl Lesson {
    /// Would the position's values give the answer away?
    pub fn hides_values(&self) -> bool {
        !matches!(self, Self::Tour(Tour { course: Course::Explorer, .. }))
    }
}
