//! Finds the few distinct values of an outcome column, faster than a hash table can.

/// More distinct values than an outcome has. Below 256, so that a code fits a byte.
pub const MAX_VALUES: usize = 250;

/// Numbers the distinct keys of `column` in order of appearance and writes each row's number to
/// `codes`. Returns the first row and the row count of each, or `None` past [`MAX_VALUES`].
pub fn encode<T: Copy>(
    column: &[T],
    key: impl Fn(T) -> u64,
    codes: &mut [u8],
) -> Option<Vec<(usize, usize)>> {
    const STRETCH: usize = 128;
    let mut keys: Vec<u64> = Vec::new();
    let mut found: Vec<(usize, usize)> = Vec::new();
    let stretches = column.chunks(STRETCH).zip(codes.chunks_mut(STRETCH));
    for (stretch, (values, codes)) in stretches.enumerate() {
        codes.fill(0);
        let (mut code, mut matched) = (0, 0);
        // One branch-free sweep for each value: outcomes arrive in random order.
        while matched < values.len() {
            if code == keys.len() {
                let row = values.iter().position(|&v| !keys.contains(&key(v)))?;
                if code == MAX_VALUES {
                    return None;
                }
                keys.push(key(values[row]));
                found.push((stretch * STRETCH + row, 0));
            }
            let hits = sweep(values, |value| key(value) == keys[code], code as u8, codes);
            found[code].1 += hits;
            matched += hits;
            code += 1;
        }
    }
    Some(found)
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn sweep<T: Copy, F: Fn(T) -> bool>(values: &[T], is: F, code: u8, codes: &mut [u8]) -> usize {
    let mut hits = 0u8;
    for (&value, slot) in values.iter().zip(codes) {
        let hit = u8::from(is(value));
        *slot |= hit.wrapping_neg() & code;
        hits += hit;
    }
    hits.into()
}

/// Replaces each code by its entry in `groups`.
pub fn recode(codes: &[u8], groups: &[u8], out: &mut [u8]) {
    let mut table = [0; 256];
    table[..groups.len()].copy_from_slice(groups);
    for (slot, &code) in out.iter_mut().zip(codes) {
        *slot = table[usize::from(code)];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_numbered_as_they_appear() {
        let column = [vec![7; 300], vec![3, 7, 9, 3]].concat();
        let mut codes = vec![9; column.len()];
        let found = encode(&column, |v| v, &mut codes);
        assert_eq!(found, Some(vec![(0, 301), (300, 2), (302, 1)]));
        assert_eq!(codes[299..], [0, 1, 0, 2, 1]);
        let scores: Vec<u64> = (0..304).collect();
        assert_eq!(encode(&scores, |v| v, &mut codes), None);
    }
}
