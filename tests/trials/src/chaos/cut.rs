//! Where a run is cut, and how.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stage {
    #[default]
    Create,
    Update,
    Delete,
}

/// One call, named so that another run of the same example makes it too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub stage: Stage,
    /// The method and the path, with `*` for IDs and the namespace.
    pub call: String,
    /// Counts the like calls in the stage, from 1.
    pub nth: u32,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// A login is one too.
    CloudRead,
    CloudWrite,
    ClusterWrite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, clap::ValueEnum)]
pub enum Fault {
    KillBefore,
    KillAfter,
    LoseReply,
    LandLate,
    #[value(name = "500")]
    Fail,
    #[value(name = "500-after")]
    FailAfter,
    #[value(name = "429")]
    Throttle,
    #[value(name = "401")]
    Unauthorized,
    /// Kill after the effect, and bring the objects back without status and UIDs.
    Restore,
    /// Delete every object while the call is on its way, and lose its reply.
    DeleteMidway,
}

impl Fault {
    /// Those that need nothing of the user.
    pub const ON_THE_WIRE: [Self; 8] = [
        Self::KillBefore,
        Self::KillAfter,
        Self::LoseReply,
        Self::LandLate,
        Self::Fail,
        Self::FailAfter,
        Self::Throttle,
        Self::Unauthorized,
    ];

    /// A read has no effect to come after, so for one those faults would repeat others.
    pub fn fits(self, point: &Point) -> bool {
        match self {
            Self::KillAfter | Self::LandLate | Self::FailAfter => point.effect != Effect::CloudRead,
            Self::Restore => point.effect == Effect::CloudWrite && point.stage != Stage::Delete,
            Self::DeleteMidway => point.effect == Effect::CloudWrite && point.stage == Stage::Create,
            _ => true,
        }
    }

    pub fn kills(self) -> bool {
        matches!(self, Self::KillBefore | Self::KillAfter | Self::Restore)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cut {
    pub fault: Fault,
    /// `None` is the next call that the fault fits.
    pub point: Option<Point>,
}

impl Cut {
    pub fn at(fault: Fault, point: &Point) -> Self {
        Self { fault, point: Some(point.clone()) }
    }

    pub fn strikes(&self, point: &Point) -> bool {
        self.point.as_ref().map_or_else(|| self.fault.fits(point), |own| own == point)
    }
}

/// Deals cuts out like cards, so that those which share a run are far apart in it.
pub fn deal(cuts: Vec<Cut>, per_run: usize) -> Vec<Vec<Cut>> {
    let runs = cuts.len().div_ceil(per_run);
    let mut hands = vec![Vec::new(); runs];
    for (index, cut) in cuts.into_iter().enumerate() {
        hands[index % runs].push(cut);
    }
    hands
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        clap::ValueEnum::to_possible_value(self).map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {} #{}", self.stage, self.call, self.nth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cut_is_dealt_once_and_neighbours_go_to_different_runs() {
        let point = |nth| Point { stage: Stage::Create, call: "GET /".into(), nth, effect: Effect::CloudRead };
        let hands = deal((1..=7).map(|nth| Cut::at(Fault::Fail, &point(nth))).collect(), 3);
        let dealt: Vec<Vec<_>> =
            hands.iter().map(|hand| hand.iter().map(|cut| cut.point.as_ref().unwrap().nth).collect()).collect();
        assert_eq!(dealt, [vec![1, 4, 7], vec![2, 5], vec![3, 6]]);
        assert!(deal(Vec::new(), 3).is_empty());
    }
}
