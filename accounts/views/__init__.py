"""The account pages: mostly allauth's views, adapted to guests and to forms that are sent twice."""
