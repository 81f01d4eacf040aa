# The members that measure a tensor, a matrix or an image, in lower case and without underscores.
# They only keep a witness from giving one object sizes that contradict each other.

SizeListNames:
  means: With an index, the size along that axis. Without one, it may list all sizes.
  names: [dims, extents, shape, size, sizes]

AxisNames:
  means: With an index, the size along that axis.
  names: [dim, dimsize, extent]

RowCountNames:
  means: The size along the first axis.
  names: [rows, nrows, numrows]

ColumnCountNames:
  means: The size along the second axis.
  names: [cols, ncols, numcols, columns, numcolumns]

ElementCountNames:
  means: The number of elements, which each size divides.
  names: [nelem, nelements, numel, numelements, size]
