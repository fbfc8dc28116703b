// Builds the page, from top to bottom.

showHeading();
showRowTotals();
showReasonTotals();
showSelectionBar();
showTimeline();
showResults();
showKeyTable();
showResultTable();
showDisorder();
