import { Matrix, QrDecomposition } from "ml-matrix";

/** A column is one that the others make up, if it has only this share of its length apart from them. */
const SINGULAR = 1e-5;

/** The coefficients with which a few columns come closest to `target`, unless the columns depend on each other. */
export function leastSquares(columns: readonly (readonly number[])[], target: readonly number[]): number[] | undefined {
  if (columns.length === 0) return [];
  if (target.length < columns.length) return undefined;
  const matrix = new Matrix(columns.map((column) => [...column])).transpose();
  const qr = new QrDecomposition(matrix);
  const pivots = qr.upperTriangularMatrix.diag();
  if (!pivots.every((pivot, i) => Math.abs(pivot) > SINGULAR * matrix.getColumnVector(i).norm())) return undefined;
  return qr.solve(Matrix.columnVector([...target])).to1DArray();
}
