<?xml version="1.0"?>
<!DOCTYPE suppressions PUBLIC "-//Checkstyle//DTD SuppressionFilter Configuration 1.2//EN" "https://checkstyle.org/dtds/suppressions_1_2.dtd">
<suppressions>
	<!-- Git records authors, and Javadoc has to say only what the names do not. -->
	<suppress files=".*" checks="JavadocType|JavadocVariable" />
	<suppress files="[\\/]src[\\/]test[\\/]" checks="JavadocPackage" />
	<suppress files="Application\.java" checks="HideUtilityClassConstructor" />
</suppressions>
