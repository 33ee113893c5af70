//! Weighted least squares with no negative answer, by coordinate descent on the normal equations.

const PASSES: usize = 5000;

pub struct LeastSquares {
    /// The weighted products of each pair of columns, and of each column and the results.
    products: Vec<Vec<f64>>,
    results: Vec<f64>,
}

impl LeastSquares {
    pub fn new(columns: usize) -> Self {
        Self { products: vec![vec![0.0; columns]; columns], results: vec![0.0; columns] }
    }

    /// A row, as its columns that are not zero, whose sum at the answer should be `result`.
    pub fn add(&mut self, row: &[(usize, f64)], result: f64, weight: f64) {
        for &(column, amount) in row {
            self.results[column] += weight * amount * result;
            for &(other, more) in row {
                self.products[column][other] += weight * amount * more;
            }
        }
    }

    /// `None` for a column that no row has.
    pub fn solve(&self) -> Vec<Option<f64>> {
        let mut answer = vec![0.0; self.results.len()];
        let used = || (0..self.results.len()).filter(|&it| self.products[it][it] > 0.0);
        for column in (0..PASSES).flat_map(|_| used()) {
            let products = &self.products[column];
            let reached: f64 = products.iter().zip(&answer).map(|(a, b)| a * b).sum();
            answer[column] =
                (answer[column] + (self.results[column] - reached) / products[column]).max(0.0);
        }
        answer
            .into_iter()
            .enumerate()
            .map(|(at, it)| (self.products[at][at] > 0.0).then_some(it))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::LeastSquares;

    #[test]
    fn prices_are_found_and_none_is_negative() {
        let solved = |second: f64| {
            let mut fit = LeastSquares::new(3);
            for [a, b] in [[1.0, 2.0], [4.0, 1.0], [3.0, 3.0]] {
                fit.add(&[(0, a), (1, b)], 5.0 * a + second * b, 1.0);
            }
            Vec::from_iter(fit.solve().into_iter().map(|it| it.map(|it| (it * 1e3).round())))
        };
        assert_eq!(solved(0.25), [Some(5000.0), Some(250.0), None]);
        assert_eq!(solved(-1.0)[1], Some(0.0));
    }
}
